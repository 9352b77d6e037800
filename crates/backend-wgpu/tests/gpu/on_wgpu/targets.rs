//! Kinds and sizes of target, refusals, and lost devices. Surfaces are tested in browsers.

use pollster::block_on;
use prebake_core::backend::{Backend, Readback, Remains};
use prebake_core::{Background, Color, DrawList, Error, Options, Renderer, Strategy, Surface};
use prebake_wgpu::WgpuBackend;
use prebake_wgpu::wgpu::{self, TextureFormat, TextureUsages};

use crate::scenes::{GOLD, NAVY, RED, SCENES, SIZE, record};
use crate::{assert_within, cpu, gpu, picture};

const READABLE: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);

/// Every frame is drawn the same way, so that equal frames give equal bytes.
const BAKING: Options = Options::new().strategy(Strategy::Bake);

fn everything() -> DrawList {
    record(NAVY, |list| SCENES.iter().for_each(|(_, scene)| scene(list)))
}

/// A device as a user would make it, whose errors panic.
fn users_device() -> (wgpu::Device, wgpu::Queue) {
    let adapter = block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    block_on(adapter.request_device(&descriptor)).unwrap()
}

fn texture(
    device: &wgpu::Device,
    (width, height): (u32, u32),
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

#[test]
fn it_can_move_between_threads() {
    let renderer = gpu(SIZE, Options::new());
    let backend = std::thread::spawn(move || renderer).join().unwrap();
    assert!(!backend.backend().adapter_info().name.is_empty());
}

#[test]
fn an_absent_adapter_is_named() {
    let absent = WgpuBackend::builder().backends(wgpu::Backends::empty()).offscreen(8, 8);
    let error = block_on(absent).unwrap_err();
    assert!(
        matches!(&error, Error::Unavailable(why) if why.contains("no graphics adapter")),
        "{error}"
    );
}

#[test]
fn a_kept_frame_adds_to_the_last() {
    let mut renderer = gpu((2, 1), Options::new());
    renderer.render(&record(RED, |_| {})).unwrap();
    let mut list = DrawList::new();
    list.reset(Background::Keep);
    list.rect([1.0, 0.0, 1.0, 1.0], GOLD);
    let expected = [RED, GOLD].map(Color::to_premultiplied).concat();
    assert_eq!(picture(&mut renderer, &list).premultiplied(), expected);
}

#[test]
fn any_size_within_the_limits_works_and_clears() {
    let mut renderer = gpu((0, 0), Options::new());
    let list = everything();
    for (width, height) in [(0, 0), (0, 9), (33, 7), (33, 7), (9, 0), (1, 1)] {
        renderer.resize(width, height).unwrap();
        let cleared = block_on(renderer.read_pixels()).unwrap();
        assert_eq!(cleared.premultiplied(), vec![0; (width * height * 4) as usize]);
        let drawn = picture(&mut renderer, &list);
        assert_eq!((drawn.width(), drawn.height()), (width, height));
        assert!(drawn.premultiplied().chunks(4).all(|pixel| pixel[3] > 0));
        block_on(renderer.backend().finish()).unwrap();
    }
    assert!(matches!(renderer.resize(1 << 20, 1), Err(Error::Limit { .. })));
    assert_eq!(picture(&mut renderer, &list).width(), 1);
}

#[test]
fn remains_tell_the_truth() {
    let mut renderer = gpu(SIZE, Options::new());
    let backend = renderer.backend_mut();
    let twice =
        |backend: &mut WgpuBackend| [(); 2].map(|()| backend.begin_frame().unwrap().remains);
    assert_eq!(twice(backend), [Remains::Textures, Remains::Everything]);
    backend.resize(5, 5).unwrap();
    assert_eq!(twice(backend), [Remains::Textures, Remains::Everything]);
    backend.device().unwrap().destroy();
    assert_eq!(block_on(backend.read_pixels()), Err(Error::Lost));
    backend.resize(6, 6).unwrap();
    assert_eq!(twice(backend), [Remains::Nothing, Remains::Everything]);
    assert_eq!(block_on(backend.read_pixels()).unwrap().width(), 6);
}

#[test]
fn the_same_frame_returns_after_two_losses() {
    let mut renderer = gpu(SIZE, BAKING);
    let list = everything();
    let before = picture(&mut renderer, &list);
    for loss in 0..2 {
        renderer.backend().device().unwrap().destroy();
        assert_within(0, &format!("loss-{loss}"), &picture(&mut renderer, &list), &before);
    }
}

#[test]
fn a_surface_keeps_its_pixels_until_the_device_is_lost() {
    let mut renderer = gpu((4, 4), Options::new());
    let ground = Surface::new(4, 4).unwrap();
    renderer.render(&record(NAVY, |list| list.paint(&ground, GOLD, |_| {}))).unwrap();
    let list = record(NAVY, |list| {
        list.sprite(ground.image(), (0.0, 0.0));
    });
    assert_eq!(picture(&mut renderer, &list).get(2, 2), Some(GOLD.to_premultiplied()));
    assert!(!renderer.needs_paint(&ground));
    renderer.backend().device().unwrap().destroy();
    renderer.render(&list).unwrap();
    assert!(renderer.needs_paint(&ground));
}

#[test]
fn it_draws_into_the_users_textures() {
    let (device, queue) = users_device();
    let list = record(NAVY, SCENES[1].1);
    let first = texture(&device, (8, 8), TextureFormat::Rgba8Unorm, READABLE);
    let mut renderer = Renderer::new(WgpuBackend::for_texture(&device, &queue, &first).unwrap());
    renderer.render(&list).unwrap();
    let expected = picture(&mut cpu(SIZE, Options::new()), &list);
    for format in [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm] {
        let target = texture(&device, SIZE, format, READABLE);
        renderer.backend_mut().set_texture(&device, &queue, &target).unwrap();
        renderer.render(&list).unwrap();
        // Another backend reads it, to show that the pixels are in the user's texture itself.
        let mut reader = WgpuBackend::for_texture(&device, &queue, &target).unwrap();
        assert_within(
            3,
            &format!("{format:?}"),
            &block_on(reader.read_pixels()).unwrap(),
            &expected,
        );
        // What others draw there does not outlast the next frame, even an unchanged one.
        Renderer::new(reader).render(&record(RED, |_| {})).unwrap();
        assert_within(3, &format!("{format:?}"), &picture(&mut renderer, &list), &expected);
    }
}

#[test]
fn unusable_textures_are_refused_by_name() {
    let (device, queue) = users_device();
    let start = |format, usage| {
        WgpuBackend::for_texture(&device, &queue, &texture(&device, SIZE, format, usage))
    };
    let assert_names = |error: Error, cause| assert!(error.to_string().contains(cause), "{error}");
    assert_names(start(TextureFormat::Rgba8UnormSrgb, READABLE).unwrap_err(), "Rgba8UnormSrgb");
    assert_names(start(TextureFormat::Rgba16Float, READABLE).unwrap_err(), "Rgba16Float");
    let unwritable = start(TextureFormat::Rgba8Unorm, TextureUsages::COPY_SRC);
    assert_names(unwritable.unwrap_err(), "RENDER_ATTACHMENT");

    let mut unreadable =
        start(TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT).unwrap();
    assert_names(block_on(unreadable.read_pixels()).unwrap_err(), "COPY_SRC");
    assert_names(unreadable.resize(3, 3).unwrap_err(), "set_texture");
    block_on(unreadable.finish()).unwrap();
}

#[test]
fn a_validation_error_is_a_value_and_passes() {
    let (device, queue) = users_device();
    let [doomed, good] =
        [(); 2].map(|()| texture(&device, SIZE, TextureFormat::Rgba8Unorm, READABLE));
    let mut renderer =
        Renderer::with_options(WgpuBackend::for_texture(&device, &queue, &doomed).unwrap(), BAKING);
    let list = everything();
    let before = picture(&mut renderer, &list);
    doomed.destroy();
    let error = renderer.render(&list).unwrap_err();
    assert!(matches!(&error, Error::Backend(why) if why.contains("destroyed")), "{error}");
    renderer.backend_mut().set_texture(&device, &queue, &good).unwrap();
    assert_within(0, "after-error", &picture(&mut renderer, &list), &before);
}

#[test]
fn the_user_can_replace_a_lost_device() {
    let (mut device, queue) = users_device();
    let target = texture(&device, SIZE, TextureFormat::Rgba8Unorm, READABLE);
    let mut renderer =
        Renderer::with_options(WgpuBackend::for_texture(&device, &queue, &target).unwrap(), BAKING);
    let list = everything();
    let before = picture(&mut renderer, &list);
    for loss in 0..2 {
        device.destroy();
        assert_eq!(renderer.render(&list).unwrap_err(), Error::Lost);
        let queue;
        (device, queue) = users_device();
        let target = texture(&device, SIZE, TextureFormat::Rgba8Unorm, READABLE);
        renderer.backend_mut().set_texture(&device, &queue, &target).unwrap();
        assert_within(0, &format!("users-loss-{loss}"), &picture(&mut renderer, &list), &before);
    }
}
