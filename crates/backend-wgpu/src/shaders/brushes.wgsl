// Gradients, patterns and blurs.

// Two texels for each stop: its offset, then its colour with straight alpha. Then one for each tap: its
// place and its weight.
@group(0) @binding(0) var stops: texture_2d<f32>;

fn table_texel(index: i32) -> vec4f {
    return textureLoad(stops, vec2i(index % STOPS_WIDTH, index / STOPS_WIDTH), 0);
}

fn stop_texel(stop: i32, part: i32) -> vec4f {
    return table_texel(stop * 2 + part);
}

// The weighted sum of the taps from `taps.x` up to `taps.y`, which count from the texel `first`.
fn convolve(first: vec2i, taps: vec2i, texels: vec4i, slot: u32) -> vec4f {
    var sum = vec4f(0.0);
    for (var index = taps.x; index < taps.y; index++) {
        let tap = table_texel(index);
        let at = first + vec2i(tap.xy);
        let inside = clamp(at, texels.xy, texels.zw - 1);
        sum += load_one(slot, inside) * select(0.0, tap.z, all(at == inside));
    }
    return sum;
}

fn gradient(along: f32, first: i32, end: i32) -> vec4f {
    // Bisects for the first stop past this place.
    var low = first;
    var high = end;
    while low < high {
        let middle = (low + high) >> 1u;
        if stop_texel(middle, 0).x <= along {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    let before = max(low - 1, first);
    let after = min(low, end - 1);
    let start = stop_texel(before, 0).x;
    let span = max(stop_texel(after, 0).x - start, 1e-20);
    let color = mix(stop_texel(before, 1), stop_texel(after, 1), saturate((along - start) / span));
    return vec4f(color.rgb * color.a, color.a);
}

fn pattern(at: vec2f, tile: vec4i, slot: u32, is_smooth: bool) -> vec4f {
    let size = tile.zw - tile.xy;
    let whole = floor(at);
    let wrapped = whole - vec2f(size) * floor((whole + 0.5) / vec2f(size));
    let first = clamp(vec2i(wrapped), vec2i(0), size - 1);
    let second = select(first + 1, vec2i(0), first + 1 == size);
    return load_four(slot, vec4i(first, second) + tile.xyxy, (at - whole) * f32(is_smooth));
}
