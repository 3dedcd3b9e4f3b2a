/** A message that knows its own next step ends in it, after a semicolon. */
const OWN_STEP = /; (add|check|choose|correct|give|include|open|remove|set|sort|try|use|wrap|write) /;

/** What is not simulated, and what the user can do about it. */
export const withNextStep = (message: string) =>
  OWN_STEP.test(message) ? message : `${message}; write it another way, or check it in real Airflow`;
