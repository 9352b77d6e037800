//! `prebake diff`, as a user runs it.

use std::process::Command;

use prebake::Pixels;

#[test]
fn it_measures_pictures_and_fails_only_when_asked_or_unable() {
    let folder = tempfile::tempdir().unwrap();
    for (name, width, alpha) in [("a.png", 2, 255), ("b.png", 2, 247), ("wide.png", 3, 255)] {
        let pixels = Pixels::from_rgba(width, 1, [0, 0, 0, alpha].repeat(width as usize));
        pixels.unwrap().save_png(folder.path().join(name)).unwrap();
    }
    let says = |args: &str, code: i32, words: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_prebake"));
        let output =
            command.current_dir(&folder).arg("diff").args(args.split(' ')).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && text.contains(words), "{args}: {text}");
    };
    says("a.png a.png --max 0", 0, "0 pixels differ");
    says("a.png b.png -o difference.png", 0, "largest error 8 at (0, 0)");
    assert_eq!(Pixels::open(folder.path().join("difference.png")).unwrap().width(), 2);
    says("a.png b.png --json --max 8", 0, r#""mean":2.0"#);
    says("a.png b.png --max 7", 1, "the largest error is 8");
    says("a.png wide.png", 1, "2x1 and 3x1");
    says("a.png missing.png", 1, "missing.png");
}
