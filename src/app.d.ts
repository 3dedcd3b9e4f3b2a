/** A module with all that it imports, as the text of one classic script. See `scripts/classic-scripts.ts`. */
declare module '*?script' {
  const text: string;
  export default text;
}

declare module 'monaco-editor/platform/clipboard/browser/clipboardService.js' {
  export class BrowserClipboardService {
    installWebKitWriteTextWorkaround(): void;
  }
}

interface Window {
  earlyWorker?: Worker;
}
