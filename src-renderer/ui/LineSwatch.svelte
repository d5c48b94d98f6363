<script lang="ts">
  /** A legend sample of a map line's color and dash style, shown before its name. */
  const { color, dashed = false }: { color: string; dashed?: boolean } = $props()
</script>

<span class={{ dashed }} style:border-color={color}></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 1.2em;
    margin-right: 0.25em;
    border-top: 3px solid;
    vertical-align: middle;
  }

  .dashed {
    border-top: 2px dashed;
  }
</style>
