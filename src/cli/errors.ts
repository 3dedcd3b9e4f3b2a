/** Why the command cannot run, in words for its user. It is printed without a stack. */
export class CommandError extends Error {
  override name = 'CommandError';
}

/** Why the site cannot be served. */
export class ServeError extends CommandError {}
