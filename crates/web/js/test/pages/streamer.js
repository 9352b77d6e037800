// A service worker that plays a camera, as the test server cannot stream. Each message is a frame.

const streams = new Set();
const encode = (text) => new TextEncoder().encode(text);
let frame;

function send(stream) {
  stream.enqueue(encode(`Content-Type: image/jpeg\r\nContent-Length: ${frame.length}\r\n\r\n`));
  stream.enqueue(frame);
  stream.enqueue(encode("\r\n--frame\r\n"));
}

addEventListener("message", ({ data, ports }) => {
  frame = data;
  streams.forEach(send);
  ports[0].postMessage("sent", []);
});

addEventListener("fetch", (event) => {
  const respond = (body, type) =>
    event.respondWith(new Response(body, { headers: { "Content-Type": type } }));
  const { pathname } = new URL(event.request.url);
  if (pathname === "/still") respond(frame, "image/jpeg");
  if (pathname !== "/camera") return;
  let own;
  const body = new ReadableStream({
    start(stream) {
      streams.add((own = stream));
      stream.enqueue(encode("--frame\r\n"));
      // A browser may show a frame only once the next has begun.
      send(stream);
      send(stream);
    },
    cancel: () => streams.delete(own),
  });
  respond(body, "multipart/x-mixed-replace; boundary=frame");
});
