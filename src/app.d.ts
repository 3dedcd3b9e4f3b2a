/** A module with all that it imports, as the text of one classic script. See `scripts/classic-scripts.ts`. */
declare module '*?script' {
  const text: string;
  export default text;
}

interface Window {
  earlyWorker?: Worker;
}
