// The Leaflet map, panned in every frame.

import { timeAt } from "../motion.js";
import type { Simulate } from "../program.js";
import { ZOOM, openMap, placeAt } from "./leaflet.js";
import { HEIGHT, WIDTH } from "./stage.js";

export default async function leafletPan(container: HTMLDivElement): Promise<Simulate> {
  const { map } = await openMap(container);
  return (frame) => {
    // Round a circle, so that no step is too small to move the map.
    const angle = timeAt(frame) / 25;
    const center = placeAt(WIDTH / 2 + 120 * Math.cos(angle), HEIGHT / 2 + 120 * Math.sin(angle));
    return () => void map.setView(center, ZOOM, { animate: false });
  };
}
