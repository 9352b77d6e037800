import init, { Props, Stage } from "/pkg/tests.js";

onmessage = async ({ data: { canvas, scene, bitmap } }) => {
  try {
    await init();
    const [props, stage] = [new Props(), new Stage("offscreen", canvas, true)];
    props.replaceTile(bitmap);
    stage.draw(props, scene);
    postMessage({ pixels: stage.read() });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
