// Controls that behave as those of any page do.

import { element, messageOf } from "./dom.js";

/** A menu whose value is kept in the address, so that it survives a reload, a link and the Back button. */
export function choice(id: string): HTMLSelectElement {
  const control = element<HTMLSelectElement>(id);
  const asked = new URLSearchParams(location.search).get(id);
  if ([...control.options].some(({ value }) => value === asked)) control.value = asked as string;
  control.addEventListener("change", () => remember(control));
  return control;
}

export function remember({ id, value }: HTMLSelectElement): void {
  const address = new URL(location.href);
  address.searchParams.set(id, value);
  history.replaceState(null, "", address);
}

/** Runs a job with the controls disabled, shows why if it fails, and gives the focus back. */
export async function whileLocked(job: () => Promise<void>): Promise<void> {
  const [focused, groups] = [document.activeElement as HTMLElement | null, document.querySelectorAll("fieldset")];
  for (const group of groups) group.disabled = true;
  element("status").textContent = "";
  try {
    await job();
  } catch (error) {
    element("status").textContent = messageOf(error);
  }
  for (const group of groups) group.disabled = false;
  if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
}
