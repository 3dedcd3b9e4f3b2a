// What `<airflow-template>`, its frame and the snippets that write them agree on.

export const TAG = 'airflow-template';

/** Popups leave the sandbox, so that "Open in the playground" gives a page whose downloads work. */
export const SANDBOX = 'allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox';
export const ALLOW = 'clipboard-write';
export const FRAME_TITLE = 'Airflow template and its output';

/** From the frame, once it has something to show, and whenever its height changes. */
export interface HeightMessage {
  type: 'airflow-template:height';
  height: number;
}

/** From the host. Loading the frame again would drop the reader's edits. */
export interface ThemeMessage {
  type: 'airflow-template:theme';
  theme: string;
}

/** The message in an event, if it has this type and comes from this window. */
export function messageFrom<Message extends HeightMessage | ThemeMessage>(
  sender: Window | null | undefined,
  type: Message['type'],
  { source, data }: MessageEvent,
): Message | undefined {
  return sender && source === sender && data?.type === type ? data : undefined;
}
