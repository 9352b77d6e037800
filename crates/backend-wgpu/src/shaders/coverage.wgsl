// The exact part of a pixel that a shape covers.

// `pixel` is the pixel's top left corner, and `edges` are left, top, right and bottom.
fn rect_coverage(pixel: vec2f, edges: vec4f) -> f32 {
    let overlap = saturate(edges.zw - pixel) - saturate(edges.xy - pixel);
    return overlap.x * overlap.y;
}

// `offset` is from the ring's centre to the pixel's, and `radii` are the outer and the inner one.
// The formula is that of the CPU's kernel, in raster's `ring.rs`.
fn ring_coverage(offset: vec2f, radii: vec2f) -> f32 {
    let away = max(length(offset), 1e-3);
    let wide = max(max(abs(offset.x), abs(offset.y)) / away, 0.5);
    let narrow = max(min(abs(offset.x), abs(offset.y)) / away, 1e-3);
    let depth = clamp(radii - away + 0.5 * (wide + narrow), vec2f(0.0), vec2f(wide + narrow));
    let rising = min(depth, vec2f(narrow));
    let falling = max(depth - wide, vec2f(0.0));
    let inside = depth - rising + (rising * rising - falling * falling) * (0.5 / narrow);
    return saturate((inside.x - inside.y) / wide);
}

// The pixel is the unit square, and the parallelogram runs from `corner` along both `axes`.
fn parallelogram_coverage(corner: vec2f, axes: vec4f) -> f32 {
    let u = axes.xy;
    let v = axes.zw;

    // Most pixels lie clear of every edge. These distances are scaled by the edges' lengths.
    let offset = corner + 0.5 * (u + v) - 0.5;
    let from_middle = abs(offset.x * axes.yw - offset.y * axes.xz);
    let depth = 0.5 * abs(u.x * v.y - u.y * v.x) - from_middle;
    let reach = 0.5 * (abs(axes.xz) + abs(axes.yw));
    if all(depth >= reach) {
        return 1.0;
    }
    if any(depth <= -reach) {
        return 0.0;
    }

    // One edge in each lane. Cut it to the pixel's rows, then sum the signed areas beside it.
    let x = corner.x + vec4f(0.0, u.x, u.x + v.x, v.x);
    let y = corner.y + vec4f(0.0, u.y, u.y + v.y, v.y);
    let enters = saturate(y);
    let leaves = enters.yzwx;
    let run = vec4f(u.x, v.x, -u.x, -v.x);
    let fall = vec4f(u.y, v.y, -u.y, -v.y);
    let safe_fall = select(fall, vec4f(1.0), abs(fall) < vec4f(1e-12));
    let x0 = x + run * saturate((enters - y) / safe_fall);
    let x1 = x + run * saturate((leaves - y) / safe_fall);

    let low = min(x0, x1);
    let high = max(x0, x1);
    let within = (saturate(high) - saturate(low)) * 0.5 * (saturate(high) + saturate(low));
    let beyond = max(high, vec4f(1.0)) - max(low, vec4f(1.0));
    let upright = high - low < vec4f(1e-3);
    let slanted = (within + beyond) / max(high - low, vec4f(1e-3));
    let to_the_left = select(slanted, saturate(0.5 * (low + high)), upright);
    return saturate(abs(dot(leaves - enters, 1.0 - to_the_left)));
}
