/** What the service worker has kept, as far as this page has heard. */
export const keeping = $state({
  /** The whole site works without a network. */
  isReady: false,
  /** It became so while this page was open. */
  isNews: false,
  hasNewerDeployment: false,
});
