//! What a Windows user double-clicks: it starts `bin\braincell.exe` without a console window.
//!
//! A Windows program is either a console program, which opens a console on a double-click, or a
//! windowed one, which shells do not wait for and whose output they do not show. The game is also
//! a command line, so it stays the first kind, and this is the second.
#![windows_subsystem = "windows"]

use std::os::windows::process::CommandExt;
use std::process::{Command, ExitCode};
use std::{env, fs, io};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

fn main() -> ExitCode {
    let Err(why) = run_game() else {
        return ExitCode::SUCCESS;
    };
    // There is no console to print to.
    let report = env::temp_dir().join("braincell-error.txt");
    if fs::write(&report, why.to_string()).is_ok() {
        _ = Command::new("notepad").arg(report).status();
    }
    ExitCode::FAILURE
}

fn run_game() -> io::Result<()> {
    let program = env::current_exe()?.with_file_name(r"bin\braincell.exe");
    let mut game = Command::new(&program);
    // A level that was dropped on the icon.
    if let Some(level) = env::args_os().nth(1) {
        game.arg("play").arg(level);
    }
    let started = game.creation_flags(CREATE_NO_WINDOW).output();
    let output = started.map_err(|why| {
        let program = program.display();
        io::Error::other(format!(
            "Cannot start {program}: {why}\nUnpack the whole archive first."
        ))
    })?;
    // The game writes to standard output only to say that it cannot open a window.
    if output.status.success() && output.stdout.is_empty() {
        return Ok(());
    }
    let printed = [output.stdout, output.stderr].concat();
    Err(io::Error::other(String::from_utf8_lossy(&printed)))
}
