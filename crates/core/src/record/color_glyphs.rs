//! A glyph that brings its own colours, as a picture. No later stage then needs to know of emoji.

use super::{DrawList, Picture};
use crate::style::GradientShape;
use crate::text::color::{Art, ColorGlyph, Shading};
use crate::{Blend, Color, Error, Gradient, Image, Pixels, Rect, Transform};

/// `glyph` at one em, in a text of the colour `foreground`. `None` if its bitmap cannot be read.
pub fn picture_of_glyph(glyph: &ColorGlyph, foreground: Color) -> Option<Picture> {
    glyph.made(foreground, || {
        let mut outcome = Ok(());
        let picture = Picture::record(|list| outcome = record(&glyph.art, foreground, list));
        outcome.and(picture).ok()
    })
}

fn record(all: &[Art], foreground: Color, list: &mut DrawList) -> Result<(), Error> {
    for art in all {
        let inside = match art {
            Art::Fill(path, transform, Shading::Solid(color)) => {
                list.path(path, color.given(foreground)).transform(*transform);
                continue;
            }
            Art::Fill(path, transform, Shading::Gradient(shape, stops)) => {
                let stops = stops.iter().map(|(offset, color)| (*offset, color.given(foreground)));
                list.path(path, &gradient(*shape, stops)).transform(*transform);
                continue;
            }
            Art::Png(rect, file) => {
                stretch(&Image::decode(file)?, *rect, list);
                continue;
            }
            Art::Pixels(rect, (width, height), bytes) => {
                stretch(
                    &Pixels::from_premultiplied(*width, *height, bytes.clone())?.into(),
                    *rect,
                    list,
                );
                continue;
            }
            Art::Clip(path, inside) => {
                list.push_clip_path(path);
                inside
            }
            Art::Layer(blend, inside) => {
                list.push_layer(Transform::IDENTITY, 1.0).blend(Blend::of_op(*blend));
                inside
            }
            Art::Mask(inside) => {
                list.push_layer(Transform::IDENTITY, 1.0).blend(Blend::DestinationIn);
                inside
            }
        };
        record(inside, foreground, list)?;
        list.pop();
    }
    Ok(())
}

fn gradient(shape: GradientShape, stops: impl Iterator<Item = (f32, Color)>) -> Gradient {
    stops
        .fold(Gradient { shape, stops: Vec::new() }, |all, (offset, color)| all.stop(offset, color))
}

fn stretch(image: &Image, Rect { x, y, width, height }: Rect, list: &mut DrawList) {
    list.sprite(image, (x, y)).size(width, height);
}
