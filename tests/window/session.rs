//! The game on a display of its own. What it is doing is read from its debug log.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Session {
    game: Option<Process>,
    _server: Process,
    display: String,
    folder: tempfile::TempDir,
    /// How much of the log there was before the latest input.
    seen: usize,
}

impl Session {
    pub fn new() -> Self {
        Self::with_screen("1280x720x24")
    }

    pub fn with_screen(size: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", size, "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut server, mut number) = (
            Process(server.spawn().expect("Xvfb is installed")),
            String::new(),
        );
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let folder = tempfile::Builder::new()
            .prefix("my levels ")
            .tempdir()
            .unwrap();
        Self {
            game: None,
            _server: server,
            display: format!(":{}", number.trim()),
            folder,
            seen: 0,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&mut self, name: &str, text: &str) {
        self.forget_log();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_RUNTIME_DIR", self.folder.path());
        command
    }

    pub fn braincell(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_braincell"), arguments)
    }

    /// What `braincell run` says of `field`.
    pub fn run(&self, arguments: &str, field: &str) -> String {
        let output = self
            .braincell(&format!("run {arguments} --json"))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()[field]
            .as_str()
            .unwrap()
            .to_owned()
    }

    pub fn start(&mut self, arguments: &str) {
        (self.game, self.seen) = (None, 0);
        let mut game = self.braincell(arguments);
        game.env("RUST_LOG", "error,braincell=debug")
            .env("NO_COLOR", "1")
            .stderr(File::create(self.path("log")).unwrap());
        self.game = Some(Process(game.spawn().unwrap()));
        self.wait_for("snapshot ");
        // With no window manager, nothing else gives it the keyboard.
        assert!(
            self.command(
                "xdotool",
                "search --sync --onlyvisible --name Brain windowfocus --sync mousemove 640 2"
            )
            .status()
            .unwrap()
            .success()
        );
    }

    pub fn forget_log(&mut self) {
        self.seen = self.log().len();
    }

    pub fn log(&self) -> String {
        let log = fs::read_to_string(self.path("log")).unwrap_or_default();
        log[..log.rfind('\n').map_or(0, |end| end + 1)].to_owned()
    }

    pub fn xdotool(&mut self, arguments: &str) {
        self.forget_log();
        assert!(
            self.command("xdotool", arguments)
                .status()
                .unwrap()
                .success(),
            "xdotool {arguments}"
        );
    }

    pub fn keys(&mut self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Clicks the button with this name, which must see the pointer arrive first.
    pub fn press(&mut self, name: &str) {
        let logged = format!("button {name:?} at ");
        self.wait_until(&logged, |session| session.log().contains(&logged));
        // A new panel takes a few frames to find its place.
        self.xdotool("sleep 0.6");
        let log = self.log();
        let (_, rest) = log.rsplit_once(&logged).unwrap();
        let position = rest.lines().next().unwrap();
        self.xdotool(&format!("mousemove {position} sleep 0.3 click 1"));
    }

    /// Runs another program on this display, and gives what it printed.
    pub fn output(&self, program: &str, arguments: &str) -> String {
        let output = self.command(program, arguments).output().unwrap();
        assert!(output.status.success(), "{program} {arguments}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn copy_to_clipboard(&mut self, text: &str) {
        self.write("clipboard", text);
        // It stays behind to serve the clipboard until the display closes, so it must not hold our pipes.
        let mut xclip = self.command("xclip", "-selection clipboard clipboard");
        xclip.stdout(Stdio::null()).stderr(Stdio::null());
        assert!(xclip.status().unwrap().success());
    }

    /// Does `action` with the pointer on the middle of a tile.
    pub fn on_tile(&mut self, x: u16, y: u16, action: &str) {
        let (left, top) = self.pixel(f32::from(x) + 0.5, f32::from(y) + 0.5);
        self.xdotool(&format!("mousemove {left} {top} {action}"));
    }

    /// The pixel of a point in tiles, as of the last time that the game fell idle.
    pub fn pixel(&self, x: f32, y: f32) -> (u32, u32) {
        let [left, top, zoom] =
            ["left", "top", "zoom"].map(|name| self.latest(name).parse::<f32>().unwrap());
        ((left + x * zoom) as u32, (top + y * zoom) as u32)
    }

    /// The latest value that was logged as `name=value`.
    pub fn latest(&self, name: &str) -> String {
        let log = self.log();
        let (_, rest) = log
            .rsplit_once(&format!(" {name}="))
            .unwrap_or_else(|| panic!("no {name} in:\n{log}"));
        rest.split_whitespace()
            .next()
            .unwrap_or_default()
            .to_owned()
    }

    pub fn has_quit(&mut self) -> bool {
        let status = self.game.as_mut().unwrap().0.try_wait().unwrap();
        assert!(
            status.is_none_or(|status| status.success()),
            "the game failed:\n{}",
            self.tail()
        );
        status.is_some()
    }

    fn tail(&self) -> String {
        let log = self.log();
        log[log.floor_char_boundary(log.len().saturating_sub(4000))..].to_owned()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed() < PATIENCE && (!self.has_quit() || holds(self)),
                "waited in vain for {what}:\n{}",
                self.tail()
            );
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    /// Waits for `text` to be logged since the latest input.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |session| session.log()[session.seen..].contains(text));
    }

    /// Waits for `text`, and then for the game to have nothing more to do.
    #[track_caller]
    pub fn settle_after(&mut self, text: &str) {
        self.wait_until(text, |session| {
            let log = session.log();
            log[session.seen..].contains(text)
                && log
                    .lines()
                    .last()
                    .is_some_and(|line| line.contains(" idle "))
        });
    }

    pub fn screen(&self) -> RgbImage {
        assert!(
            self.command("import", "-window root screen.png")
                .status()
                .unwrap()
                .success()
        );
        image::open(self.path("screen.png")).unwrap().into_rgb8()
    }
}
