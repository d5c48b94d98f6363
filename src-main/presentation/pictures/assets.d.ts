/** The bundler resolves an `?inline` import to a data URL. */
declare module '*.woff2?inline' {
  const url: string
  export default url
}
