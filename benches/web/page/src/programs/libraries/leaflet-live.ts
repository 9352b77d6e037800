// The Leaflet map held still, with every marker moving.

import type { Simulate } from "../program.js";
import { MARKERS, openMap, placeAt } from "./leaflet.js";
import { thingsAt } from "./stage.js";

export default async function leafletLive(container: HTMLDivElement): Promise<Simulate> {
  const { markers } = await openMap(container);
  // Leaflet redraws what has changed in the next animation frame.
  return (frame) => {
    const places = thingsAt(MARKERS, frame).map(({ x, y }) => placeAt(x, y));
    return () => places.forEach((place, index) => markers[index]!.setLatLng(place));
  };
}
