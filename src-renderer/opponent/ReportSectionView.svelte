<script lang="ts">
  import type { ReportSection } from '../../src-main/presentation/report-section.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'

  const { section }: { section: ReportSection } = $props()
  const { heading, paragraphs, table, pictures = [] } = $derived(section)
</script>

<section class={{ beside: pictures.length === 1 }} aria-label={formatMessage(heading)}>
  <div class="stack">
    <h3>{formatMessage(heading)}</h3>
    {#each paragraphs as paragraph, index (index)}<p>{formatMessage(paragraph)}</p>{/each}
    {#if table}
      <table class="tabular-nums">
        <thead class="muted small">
          <tr>
            {#each table.columns as column, index (index)}<th scope="col">{formatMessage(column)}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each table.rows as [header, ...cells], rowIndex (rowIndex)}
            <tr>
              <th scope="row">{formatMessage(header)}</th>
              {#each cells as cell, index (index)}<td>{formatMessage(cell)}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
  </div>
  {#each pictures as { url, description }, index (index)}<img src={url} alt={formatMessage(description)} />{/each}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: start;
    gap: 12px 20px;
    margin-top: 18px;
  }
  section:not(.beside) > .stack {
    grid-column: 1 / -1;
  }
  table {
    border-collapse: collapse;
  }
  th,
  td {
    padding: 5px 16px 5px 0;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
  }
  tbody th {
    font-weight: 600;
  }
  img {
    width: 100%;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
</style>
