/** Only for sparing Firefox work that it has no need of, where a test for that would cost more. */
export const IS_FIREFOX = globalThis.navigator?.userAgent.includes("Firefox/");
