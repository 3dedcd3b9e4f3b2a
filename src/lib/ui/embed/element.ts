// The script that other sites load as embed.js. A test holds it under 3 kB, gzipped.
import { addressOf } from './element-source';
import { ALLOW, FRAME_TITLE, messageFrom, SANDBOX, TAG, type HeightMessage, type ThemeMessage } from './protocol';

const EMBED = new URL('embed/', (document.currentScript as HTMLScriptElement).src);

// The frame waits unseen, and not hidden, since a lazy frame loads only where it has a place on the page.
const STYLE = `
  :host { display: block; margin: 1em 0 }
  :host([hidden]) { display: none }
  div { position: relative; min-height: 1em }
  iframe { display: block; box-sizing: content-box; width: calc(100% - 2px); border: 1px solid #8886; border-radius: 8px }
  iframe[inert] { position: absolute; top: 0; height: 100%; opacity: 0 }
  iframe:not([inert]) + slot { display: none }`;

class AirflowTemplate extends HTMLElement {
  readonly #box = document.createElement('div');
  readonly #observer = new MutationObserver(() => this.#show());
  #frame?: HTMLIFrameElement;
  #shown?: string;

  constructor() {
    super();
    // Unlike a <style>, this needs nothing of the host's Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#box);
    this.#box.append(document.createElement('slot'));
  }

  connectedCallback() {
    addEventListener('message', this.#receive);
    // While the page is being parsed, the element's text has yet to arrive.
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', this.#start);
    else this.#start();
  }

  disconnectedCallback() {
    removeEventListener('message', this.#receive);
    document.removeEventListener('DOMContentLoaded', this.#start);
    this.#observer.disconnect();
  }

  readonly #start = () => {
    this.#observer.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
    this.#show();
  };

  #show() {
    const address = addressOf(this);
    const withoutTheme = address.replace(/&theme=[^&#]*/, '');
    if (withoutTheme === this.#shown) return this.#sendTheme();
    this.#shown = withoutTheme;
    // A new address for the old frame would add to the host's history.
    this.#frame?.remove();
    this.#frame = Object.assign(document.createElement('iframe'), {
      loading: 'lazy',
      sandbox: SANDBOX,
      allow: ALLOW,
      inert: true,
      title: this.ariaLabel || this.title || FRAME_TITLE,
      src: EMBED + address,
    });
    this.#box.prepend(this.#frame);
  }

  #sendTheme() {
    if (!this.#frame || this.#frame.inert) return;
    const message: ThemeMessage = { type: 'airflow-template:theme', theme: this.getAttribute('theme') ?? 'auto' };
    this.#frame.contentWindow?.postMessage(message, EMBED.origin);
  }

  readonly #receive = (event: MessageEvent) => {
    const frame = this.#frame;
    const message = messageFrom<HeightMessage>(frame?.contentWindow, 'airflow-template:height', event);
    if (!frame || !message || event.origin !== EMBED.origin) return;
    frame.style.height = `${message.height}px`;
    frame.inert = false;
    // The theme may have changed while the frame was loading.
    this.#sendTheme();
  };
}

// Each pasted snippet brings its own script tag.
if (!customElements.get(TAG)) customElements.define(TAG, AirflowTemplate);
