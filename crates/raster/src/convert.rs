/// Turns premultiplied RGBA bytes into straight ones, which multiply back to exactly the same.
pub fn unpremultiply(bytes: &mut [u8]) {
    for pixel in bytes.as_chunks_mut().0 {
        let [r, g, b, a] = *pixel;
        if a != 0 && a != 255 {
            let scale = 255.0 / f32::from(a);
            let straight = |value: u8| (f32::from(value) * scale + 0.5) as u8;
            *pixel = [straight(r), straight(g), straight(b), a];
        }
    }
}
