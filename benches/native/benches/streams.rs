//! A frame's way into postcard's bytes and back to a list, once its images have been sent.

use std::hint::black_box;

use criterion::Criterion;
use prebake_core::{Color, DrawList};
use prebake_scene::{FrameDecoder, FrameEncoder};
use prebake_scenes::{Art, Scene};

fn send(encoder: &mut FrameEncoder, list: &DrawList) -> Vec<u8> {
    postcard::to_allocvec(&encoder.encode(list).expect("it encodes")).expect("it is written")
}

fn receive(decoder: &mut FrameDecoder, bytes: &[u8], list: &mut DrawList) {
    decoder.decode(postcard::from_bytes(bytes).expect("it is read"), list).expect("it decodes");
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let (art, mut list) = (Art::load().expect("the art decodes"), DrawList::new());
    for scene in Scene::ALL {
        let (mut encoder, mut decoder) = (FrameEncoder::new(), FrameDecoder::new());
        let mut received = DrawList::new();
        list.reset(Color::TRANSPARENT);
        scene.frame(300).record(&art, &mut list);
        receive(&mut decoder, &send(&mut encoder, &list), &mut received);
        let bytes = send(&mut encoder, &list);
        criterion.bench_function(&format!("encode/{scene}"), |bencher| {
            bencher.iter(|| send(&mut encoder, black_box(&list)));
        });
        criterion.bench_function(&format!("decode/{scene}"), |bencher| {
            bencher.iter(|| receive(&mut decoder, black_box(&bytes), &mut received));
        });
    }
    criterion.final_summary();
}
