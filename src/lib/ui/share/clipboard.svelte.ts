/** The system's clipboard, and what this page last put on it. */
class Clipboard {
  /** Unset while a write is under way or after it failed, and once anything else may have been copied. */
  text = $state.raw<string>();
  #latest?: object;

  /** Gives whether the text is on the clipboard. It must be called inside a click, even if the text is not ready. */
  async write(text: string | Promise<string>): Promise<boolean> {
    const write = (this.#latest = {});
    this.text = undefined;
    const blob = Promise.resolve(text).then((ready) => {
      // A slow link that has a secret must not land on top of a later one that has none.
      if (write !== this.#latest) throw new Error('A later copy took its place');
      return new Blob([ready], { type: 'text/plain' });
    });
    try {
      // Safari writes only inside the click itself, but waits for a promise that it is given there.
      await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])]);
      if (write === this.#latest) this.text = await text;
      return true;
    } catch {
      blob.catch(() => {});
      return false;
    }
  }

  forget = () => (this.text = undefined);
}

export const clipboard = new Clipboard();
