/** A module with all that it imports, as the text of one classic script. See `scripts/classic-scripts.js`. */
declare module '*?script' {
  const text: string;
  export default text;
}
