//! The editor's CPU time for each frame, from its input to submitting its picture. The scene's file is left as it is.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hudlight_editor::egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use hudlight_editor::{Editor, Painter};
use hudlight_render::{Gpu, Offscreen, wgpu};
use peer_common::{Result, thread_cpu_time};

use crate::timing::median_and_worst;

struct Window {
    editor: Editor,
    painter: Painter,
    target: Offscreen,
    gpu: Gpu,
}

impl Window {
    fn frame(&mut self, event: Event) -> Result<Duration> {
        let start = thread_cpu_time();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 880.0)));
        let output = self.editor.frame(RawInput { screen_rect, events: vec![event], ..Default::default() });
        self.painter.paint(&mut self.editor, output, Some(self.target.view()))?;
        let time = thread_cpu_time() - start;
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(time)
    }

    /// Sends an event, and returns the slowest of its frame and the two frames that show the result.
    fn command(&mut self, event: Event) -> Result<Duration> {
        Ok(self.frame(event)?.max(self.frame(Event::PointerGone)?).max(self.frame(Event::PointerGone)?))
    }
}

fn report(name: &str, count: usize, time: impl FnMut(usize) -> Result<Duration>) -> Result<()> {
    let [median, worst] = median_and_worst((0..count).map(time).collect::<Result<_>>()?);
    println!("| {name} | {median:.2} | {worst:.2} |");
    Ok(())
}

pub fn run(scene: &Path) -> Result<()> {
    let (gpu, open) = (Gpu::headless()?, || Editor::open(scene, Arc::new(hudlight::EditorHost)));
    let (painter, target) = (Painter::new(&gpu, Offscreen::FORMAT)?, Offscreen::new(&gpu, [1440, 880])?);
    let mut window = Window { editor: open()?, painter, target, gpu };
    window.command(Event::PointerGone)?;
    let start = window.editor.views().next().ok_or("nothing is staged")?.1.center() + vec2(3.0, 3.0);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let press = |modifiers, key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let along = |frame: usize| start + vec2(1.5, 0.7) * frame as f32;

    println!("| Editor | Median ms | Worst ms |\n| --- | ---: | ---: |");
    report("Pointing", 120, |frame| window.frame(Event::PointerMoved(along(119 - frame))))?;
    window.frame(button(start, true))?;
    report("Dragging", 120, |frame| window.frame(Event::PointerMoved(along(frame))))?;
    report("Letting go", 1, |_| window.command(button(along(119), false)))?;
    window
        .editor
        .document()
        .version()
        .filter(|version| *version > 0)
        .ok_or("the middle of the scene has nothing to drag")?;
    report("Nudging", 20, |_| window.command(press(Modifiers::NONE, Key::ArrowRight)))?;
    report("Duplicating", 10, |_| window.command(press(Modifiers::COMMAND, Key::D)))?;
    report("Undoing that", 10, |_| window.command(press(Modifiers::COMMAND, Key::Z)))?;
    let timed = |work: &dyn Fn() -> Result<()>| {
        let start = thread_cpu_time();
        work().map(|()| thread_cpu_time() - start)
    };
    report("Making the text to save", 5, |_| timed(&|| Ok(window.editor.document().to_text().map(drop)?)))?;
    report("Opening", 5, |_| timed(&|| Ok(open().map(drop)?)))?;
    // With the edits undone, it leaves no recovery file.
    (0..21).try_for_each(|_| window.frame(press(Modifiers::COMMAND, Key::Z)).map(drop))
}
