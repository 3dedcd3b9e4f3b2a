import { resolve } from '$app/paths';

/** The playground's whole address, under whichever sub-path it is served. */
export const siteAddress = () => new URL(resolve('/'), location.href).href;
