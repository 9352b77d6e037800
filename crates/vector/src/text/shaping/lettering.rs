//! The style of each span, with all that it leaves out filled in.

use std::sync::Arc;

use harfrust::{Feature, Tag};

use super::Face;
use crate::text::{SpanStyle, StyledText, Typesetting};

/// As in CSS, letters that are spaced out do not form these.
const OPTIONAL_LIGATURES: [([u8; 4], u32); 2] = [(*b"liga", 0), (*b"clig", 0)];

/// How some letters are shaped. Lengths are in ems of the whole text's size.
pub(super) struct Lettering {
    /// Never empty.
    pub faces: Vec<Arc<Face>>,
    /// Its own em.
    pub scale: f32,
    pub weight: f32,
    pub spacing: f32,
    pub features: Vec<Feature>,
}

impl Lettering {
    /// A number that makes no sense is passed over.
    fn new(faces: Vec<Arc<Face>>, whole: &StyledText<'_>, span: &SpanStyle) -> Option<Self> {
        let Typesetting { weight, letter_spacing, ref features, .. } = *whole.typesetting;
        let ems = |length: f32| Some(length / whole.size).filter(|ems| ems.is_finite());
        let spacing = span.letter_spacing.and_then(ems).or(ems(letter_spacing)).unwrap_or(0.0);
        let weight = span.weight.into_iter().chain([weight]).find(|weight| !weight.is_nan());
        let ligatures = OPTIONAL_LIGATURES.iter().filter(|_| spacing != 0.0);
        let features = ligatures.chain(features.all()).chain(span.features.all());
        (!faces.is_empty()).then(|| Self {
            faces,
            scale: span.size.and_then(ems).filter(|&ems| ems > 0.0).unwrap_or(1.0),
            weight: weight.unwrap_or(Typesetting::NORMAL_WEIGHT),
            spacing,
            features: features
                .map(|(tag, value)| Feature::new(Tag::new(tag), *value, ..))
                .collect(),
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.faces.iter().map(Arc::as_ptr).eq(other.faces.iter().map(Arc::as_ptr))
            && (self.scale, self.weight, self.spacing) == (other.scale, other.weight, other.spacing)
            && self.features == other.features
    }
}

/// Those of a text. Neighbouring spans that differ only in colour share one, and so are kerned as one.
pub(super) struct Letterings {
    pub whole: Lettering,
    /// Each with the byte after its last.
    spans: Vec<(usize, Lettering)>,
}

impl Letterings {
    /// `None` if a font has no face.
    pub fn new(faces: Vec<Arc<Face>>, text: &StyledText<'_>) -> Option<Self> {
        let mut spans: Vec<(usize, Lettering)> = Vec::new();
        for span in text.spans {
            let own = span.font.as_ref().map_or_else(|| faces.clone(), |font| font.faces());
            let lettering = Lettering::new(own, text, span)?;
            match spans.last_mut() {
                Some((end, last)) if last.is_like(&lettering) => *end = span.end,
                _ => spans.push((span.end, lettering)),
            }
        }
        Some(Self { whole: Lettering::new(faces, text, &SpanStyle::plain(0))?, spans })
    }

    /// That of the character at `index`.
    #[inline]
    pub fn at(&self, index: usize) -> &Lettering {
        let found = self.spans.get(self.spans.partition_point(|(end, _)| *end <= index));
        found.map_or(&self.whole, |(_, lettering)| lettering)
    }
}
