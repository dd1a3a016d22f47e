//! Frame stats and errors. glyphon draws them, so that they show when the scene's UI cannot, and stay out of its counts.

use std::sync::Arc;

use glyphon::{
    Attrs, Buffer, Color, ColorMode, Family, FontSystem, Metrics, Shaping, TextArea, TextAtlas, TextRenderer, fontdb,
};
use hudlight_engine::{Problem, Severity};
use hudlight_render::Gpu;

const MAX_PROBLEMS: usize = 8;
const MARGIN: f32 = 8.0;

pub struct Diagnostics {
    fonts: FontSystem,
    glyphs: glyphon::SwashCache,
    viewport: glyphon::Viewport,
    atlas: TextAtlas,
    renderer: TextRenderer,
    /// The dark outline, and the text over it.
    buffers: [Buffer; 2],
}

impl Diagnostics {
    pub fn new(Gpu { device, queue, .. }: &Gpu, format: wgpu::TextureFormat) -> Self {
        let mut database = fontdb::Database::new();
        database.load_font_source(fontdb::Source::Binary(Arc::new(hudlight_assets::DEFAULT_FONT)));
        let mut fonts = FontSystem::new_with_locale_and_db("en".into(), database);
        let cache = glyphon::Cache::new(device);
        let mut atlas = TextAtlas::with_color_mode(
            device,
            queue,
            &cache,
            format,
            if format.is_srgb() { ColorMode::Accurate } else { ColorMode::Web },
        );
        Self {
            buffers: [(); 2].map(|()| Buffer::new(&mut fonts, Metrics::new(13.0, 18.0))),
            fonts,
            glyphs: glyphon::SwashCache::new(),
            viewport: glyphon::Viewport::new(device, &cache),
            renderer: TextRenderer::new(&mut atlas, device, Default::default(), None),
            atlas,
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        dpr: f32,
        stats: Option<String>,
        problems: &[Problem],
    ) {
        let (width, height) = (target.texture().width(), target.texture().height());
        let lines = lines(stats, problems);
        let plain = Attrs::new().family(Family::Name("Inter Variable"));
        for (buffer, is_colored) in self.buffers.iter_mut().zip([false, true]) {
            let spans = lines.iter().map(|(text, color)| {
                (text.as_str(), if is_colored { plain.clone().color(*color) } else { plain.clone() })
            });
            buffer.set_size(Some(width as f32 / dpr - 2.0 * MARGIN), None);
            buffer.set_rich_text(spans, &plain, Shaping::Basic, None);
            buffer.shape_until_scroll(&mut self.fonts, false);
        }

        let [outline, text] = &self.buffers;
        let text_height = text.layout_runs().count() as f32 * text.metrics().line_height;
        let layers =
            [(outline, -1.0, 0.0), (outline, 1.0, 0.0), (outline, 0.0, -1.0), (outline, 0.0, 1.0), (text, 0.0, 0.0)];
        let areas = layers.map(|(buffer, x, y)| TextArea {
            buffer,
            left: (MARGIN + x) * dpr,
            top: height as f32 - (MARGIN + text_height - y) * dpr,
            scale: dpr,
            bounds: Default::default(),
            default_color: Color::rgb(0, 0, 0),
            custom_glyphs: &[],
        });
        self.viewport.update(&gpu.queue, glyphon::Resolution { width, height });
        let prepared = self.renderer.prepare(
            &gpu.device,
            &gpu.queue,
            &mut self.fonts,
            &mut self.atlas,
            &self.viewport,
            areas,
            &mut self.glyphs,
        );
        // These fail only when the atlas is full, and all that they would show has gone to stderr too.
        if prepared.is_ok() {
            let _ = self.renderer.render(
                &self.atlas,
                &self.viewport,
                &mut hudlight_render::util::begin_pass(encoder, target, wgpu::LoadOp::Load),
            );
        }
        self.atlas.trim();
    }
}

fn lines(stats: Option<String>, problems: &[Problem]) -> Vec<(String, Color)> {
    let (white, red, yellow) = (Color::rgb(255, 255, 255), Color::rgb(255, 140, 130), Color::rgb(255, 214, 110));
    let mut lines: Vec<_> = (problems.iter().take(MAX_PROBLEMS))
        .map(|problem| (problem.to_string(), if problem.severity == Severity::Error { red } else { yellow }))
        .chain((problems.len() > MAX_PROBLEMS).then(|| (format!("and {} more", problems.len() - MAX_PROBLEMS), white)))
        .chain(stats.map(|stats| (stats, white)))
        .collect();
    for (index, (line, _)) in lines.iter_mut().enumerate() {
        // cosmic-text panics on paragraph separators between directions.
        let shown =
            line.chars().take(400).map(|letter| if letter.is_control() || letter == '\u{2029}' { ' ' } else { letter });
        *line = (index > 0).then_some('\n').into_iter().chain(shown).collect();
    }
    lines
}
