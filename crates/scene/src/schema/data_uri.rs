//! Files embedded in a scene.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) fn encode(media_type: &str, bytes: &[u8]) -> String {
    let mut uri = format!("data:{media_type};base64,");
    BASE64.encode_string(bytes, &mut uri);
    uri
}

/// The media type and the bytes, or `None` if `uri` is not a data URI.
pub(super) fn decode(uri: &str) -> Option<Result<(String, Vec<u8>), String>> {
    uri.get(..5).filter(|scheme| scheme.eq_ignore_ascii_case("data:"))?;
    let Some((head, data)) = uri.split_once(',') else {
        return Some(Err("a data URI needs a comma before its data".to_owned()));
    };
    let media_type = head["data:".len()..].split(';').next().unwrap_or_default().to_owned();
    let mut bytes: Vec<u8> = percent_encoding::percent_decode_str(data).collect();
    if !head.trim_end().to_ascii_lowercase().ends_with("base64") {
        return Some(Ok((media_type, bytes)));
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    let decoded = BASE64.decode(bytes).map_err(|why| format!("bad base64: {why}"));
    Some(decoded.map(|bytes| (media_type, bytes)))
}
