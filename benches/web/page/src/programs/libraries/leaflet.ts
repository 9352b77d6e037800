// Leaflet on its Canvas renderer: 4,000 circle markers and 200 lines, with no tiles.

import * as L from "leaflet";

import { COLORS, INK } from "../art.js";
import { TAU, noise } from "../motion.js";
import { HEIGHT, WIDTH, thingsAt } from "./stage.js";

export const MARKERS = 4000;
export const ZOOM = 12;
const LINES = 200;
const LINE_POINTS = 12;
const CORNER = L.CRS.EPSG3857.latLngToPoint(L.latLng(48.93, 2.18), ZOOM).round();

/** The place that is at a pixel of the first view. */
export function placeAt(x: number, y: number): L.LatLng {
  return L.CRS.EPSG3857.pointToLatLng(CORNER.add([x, y]), ZOOM);
}

function route(line: number): L.LatLng[] {
  let [x, y, heading] = [WIDTH * noise(line, 60), HEIGHT * noise(line, 61), TAU * noise(line, 62)];
  return Array.from({ length: LINE_POINTS }, (_, point) => {
    heading += 1.4 * (noise(line, 63 + point) - 0.5);
    x += 16 * Math.cos(heading);
    y += 16 * Math.sin(heading);
    return placeAt(x, y);
  });
}

function loadStyles(): Promise<unknown> {
  const href = new URL("leaflet.css", import.meta.resolve("leaflet")).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return new Promise((resolve, reject) => {
    link.addEventListener("load", resolve);
    link.addEventListener("error", () => reject(new Error(`cannot load ${href}`)));
    document.head.append(link);
  });
}

export async function openMap(container: HTMLDivElement): Promise<{ map: L.Map; markers: L.CircleMarker[] }> {
  await loadStyles();
  Object.assign(container.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
  const map = L.map(container, { preferCanvas: true }).setView(placeAt(WIDTH / 2, HEIGHT / 2), ZOOM);
  for (let line = 0; line < LINES; line++) L.polyline(route(line), { color: COLORS[line % COLORS.length], weight: 2 }).addTo(map);
  const markers = thingsAt(MARKERS, 0).map(({ x, y, look }) =>
    L.circleMarker(placeAt(x, y), { radius: 4, color: INK, weight: 1, fillColor: COLORS[look], fillOpacity: 0.8 }).addTo(map),
  );
  return { map, markers };
}
