// One quad for each operation. `draw/instance.rs` packs the input, and supplies the constants.

struct Instance {
    @location(0) boxes: vec4u,
    @location(1) color_and_origin: vec4u,
    @location(2) axes: vec4f,
    @location(3) corner: vec2f,
    @location(4) steps: vec4i,
    @location(5) start_flags_and_target: vec4u,
}

struct Quad {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) area: vec4i,
    @location(1) @interpolate(flat, either) texels: vec4i,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) origin_and_start: vec4i,
    @location(4) @interpolate(flat, either) steps: vec4i,
    @location(5) @interpolate(flat, either) axes: vec4f,
    @location(6) @interpolate(flat, either) corner: vec2f,
    @location(7) @interpolate(flat, either) flags: u32,
}

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

// A field is its first bit, and its largest value.
fn field(flags: u32, which: vec2u) -> u32 {
    return (flags >> which.x) & which.y;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Quad {
    var quad: Quad;
    quad.area = vec4i(vec4u(halves(instance.boxes.x), halves(instance.boxes.y)));
    quad.texels = vec4i(vec4u(halves(instance.boxes.z), halves(instance.boxes.w)));
    quad.flags = instance.start_flags_and_target.z;
    let words = instance.color_and_origin;
    let color = vec4f(vec4u(halves(words.x), halves(words.y))) / 65535.0;
    quad.color = vec4f(color.rgb * f32(field(quad.flags, GAIN) + 1u), color.a);
    quad.origin_and_start = bitcast<vec4i>(vec4u(words.zw, instance.start_flags_and_target.xy));
    quad.steps = instance.steps;
    quad.axes = instance.axes;
    quad.corner = instance.corner;

    let side = vec2f(vec2u(index & 1u, index >> 1u));
    let size = vec2f(quad.area.zw - quad.area.xy);
    var position = vec2f(quad.area.xy) + side * size;
    if field(quad.flags, SHAPE) == SHAPE_PARALLELOGRAM {
        // A slanted line fills little of its area, so a box that leans with it saves fragments.
        let u = quad.axes.xy;
        let v = quad.axes.zw;
        let along = normalize(select(v, u, dot(u, u) > dot(v, v)));
        let across = vec2f(-along.y, along.x);
        let extent = vec2f(
            abs(dot(u, along)) + abs(dot(v, along)),
            abs(dot(u, across)) + abs(dot(v, across)),
        ) + 2.0;
        if extent.x * extent.y < size.x * size.y && extent.x < 16384.0 {
            let center = vec2f(quad.origin_and_start.xy) + quad.corner + 0.5 * (u + v);
            let reach = (side - 0.5) * extent;
            position = center + along * reach.x + across * reach.y;
        }
    }
    let unit = position / vec2f(halves(instance.start_flags_and_target.w));
    quad.position = vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0);
    return quad;
}

// Bilinear filtering by hand: the hardware's is coarser, and knows nothing of atlas cells.
fn mix_four(page: texture_2d<f32>, corners: vec4i, weight: vec2f) -> vec4f {
    let top = mix(textureLoad(page, corners.xy, 0), textureLoad(page, corners.zy, 0), weight.x);
    let bottom = mix(textureLoad(page, corners.xw, 0), textureLoad(page, corners.zw, 0), weight.x);
    return mix(top, bottom, weight.y);
}

// Everything but gradients, patterns and blurs, for which it gives the coverage times alpha.
fn shade(quad: Quad) -> vec4f {
    let place = vec2i(quad.position.xy);
    let pixel = place - quad.origin_and_start.xy;

    var covered = 1.0;
    let shape = field(quad.flags, SHAPE);
    if shape == SHAPE_RECT {
        covered = rect_coverage(vec2f(pixel), quad.axes);
    } else if shape == SHAPE_CIRCLE && quad.axes.y > 0.0 {
        covered = ring_coverage(vec2f(pixel) + 0.5 - quad.corner, quad.axes.xy);
    } else if shape == SHAPE_CIRCLE {
        covered = saturate(quad.axes.x + 0.5 - distance(vec2f(pixel) + 0.5, quad.corner));
    } else if shape == SHAPE_PARALLELOGRAM {
        let inside = all(place >= quad.area.xy) && all(place < quad.area.zw);
        covered = f32(inside) * parallelogram_coverage(quad.corner - vec2f(pixel), quad.axes);
    }

    let read = field(quad.flags, READ);
    if read == READ_NOTHING || covered == 0.0 {
        return quad.color * covered;
    }

    let slot = field(quad.flags, SLOT);
    let shift = field(quad.flags, SHIFT);
    let at = quad.origin_and_start.zw + pixel.x * quad.steps.xy + pixel.y * quad.steps.zw;
    let first = (at >> vec2u(shift)) + quad.texels.xy;
    var texel: vec4f;
    if read == READ_LINEAR {
        let corners = clamp(vec4i(first, first + 1), quad.texels.xyxy, quad.texels.zwzw - 1);
        let weight = vec2f((at >> vec2u(shift - 8u)) & vec2i(255)) / 256.0;
        texel = load_four(slot, corners, weight);
    } else {
        let is_mask = read == READ_MASK;
        // A mask leaves `steps` and `texels` to its brush.
        let masked = quad.origin_and_start.zw + pixel;
        let nearest = clamp(first, quad.texels.xy, quad.texels.zw - 1);
        texel = load_one(slot, select(nearest, masked, is_mask));
        if is_mask {
            return quad.color * texel.r;
        }
    }

    return recolored(quad, texel) * (quad.color.a * covered);
}

fn recolored(quad: Quad, texel: vec4f) -> vec4f {
    let is_flat = field(quad.flags, FLAT) == 1u;
    return vec4f(min(select(texel.rgb, texel.aaa, is_flat) * quad.color.rgb, texel.aaa), texel.a);
}

@fragment
fn plain(quad: Quad) -> @location(0) vec4f {
    return shade(quad);
}

@fragment
fn inked(quad: Quad) -> @location(0) vec4f {
    let color = shade(quad);
    let brush = field(quad.flags, BRUSH);
    if brush == BRUSH_SOLID {
        return color;
    }
    let pixel = vec2i(quad.position.xy) - quad.origin_and_start.xy;
    if brush == BRUSH_CONVOLUTION {
        let first = quad.origin_and_start.zw + vec2i(pixel.y, pixel.x * quad.steps.z);
        let sum = convolve(first, quad.steps.xy, quad.texels, field(quad.flags, SLOT));
        return recolored(quad, sum / f32(1u << field(quad.flags, SHIFT)));
    }
    let center = vec2f(pixel) + 0.5;
    let at = quad.axes.xy * center.x + quad.axes.zw * center.y + quad.corner;
    if brush == BRUSH_LINEAR || brush == BRUSH_RADIAL {
        let radial = bitcast<vec2f>(quad.steps.zw);
        let along = select(at.x, (length(at) - radial.x) * radial.y, brush == BRUSH_RADIAL);
        return gradient(along, quad.steps.x, quad.steps.y) * color.a;
    }
    return pattern(at, quad.texels, field(quad.flags, BRUSH_SLOT), brush == BRUSH_SMOOTH_TILES) * color.a;
}
