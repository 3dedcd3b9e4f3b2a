class Marks {
  texts = $state.raw<string[]>([]);
}

/** The texts that the sender marked as secret. They are secrets, so they last only as long as the page. */
export const marks = new Marks();
