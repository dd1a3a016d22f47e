use rustc_hash::FxHashSet;

use super::Scene;
use crate::assets::{Assets, join_src};

impl Scene {
    /// All that the scene has besides its entities, then the same of the files that it
    /// imports, with every `src` made relative to this scene. Where two have one name, the first counts. Files that
    /// cannot be used go to `report`.
    pub fn with_imports(&self, assets: &dyn Assets, report: impl FnMut(String)) -> Self {
        self.import_each(assets, report, |_, _| {})
    }

    /// Merges the imports as [`with_imports`](Self::with_imports) does, and shows `visit` each imported file, with its
    /// path.
    pub(crate) fn import_each(
        &self,
        assets: &dyn Assets,
        mut report: impl FnMut(String),
        mut visit: impl FnMut(&str, &Self),
    ) -> Self {
        /// A link that leads back up would make new paths for ever.
        const MAX_FILES: usize = 1000;
        let mut all = Self { entities: Vec::new(), ..self.clone() };
        let mut paths: Vec<_> = self.imports.iter().map(|path| join_src("", path)).collect();
        let mut listed: FxHashSet<_> = paths.iter().cloned().collect();
        let mut image_ids: FxHashSet<_> = self.ui_images.iter().map(|image| image.id.clone()).collect();
        for index in 0.. {
            let Some(path) = paths.get(index).cloned() else { break };
            if index == MAX_FILES {
                report(format!("the import {path:?} and those after it are not read: a scene may have {MAX_FILES}"));
                break;
            }
            let text = assets.read(&path).and_then(|bytes| std::io::read_to_string(&*bytes));
            let text = text.map_err(|error| format!("the import {path:?} cannot be read: {error}"));
            let parse =
                |text: String| Self::read(&text, Some(&assets.locate(&path))).map_err(|fault| fault.to_string());
            let Ok((mut other, _)) = text.and_then(parse).map_err(&mut report) else { continue };
            visit(&path, &other);

            let imports = other.imports.iter().map(|import| join_src(&path, import));
            paths.extend(imports.filter(|import| listed.insert(import.clone())));
            for src in other.sources_mut() {
                *src = join_src(&path, src);
            }
            for template in &mut other.templates {
                template.for_each_mut(&mut |element| {
                    let src = element.components.other.get_mut("Script").and_then(|script| script.get_mut("src"));
                    if let Some(serde_json::Value::String(src)) = src {
                        *src = join_src(&path, src);
                    }
                });
            }
            all.always_include.extend(other.always_include.iter().map(|entry| join_src(&path, entry)));
            all.ui_widgets.extend(other.ui_widgets.iter().map(|src| join_src(&path, src)));
            other.ui_images.retain(|image| !image_ids.contains(&image.id));
            image_ids.extend(other.ui_images.iter().map(|image| image.id.clone()));
            other.fonts.retain(|face| !all.fonts.contains(face));
            all.fonts.append(&mut other.fonts);
            all.ui_images.append(&mut other.ui_images);
            all.ui_shaders.append(&mut other.ui_shaders);
            all.ui_sounds.append(&mut other.ui_sounds);
            all.ui_stored.append(&mut other.ui_stored);
            all.ui_themes.fill_from(&other.ui_themes);
            all.ui_styles.fill_from(&other.ui_styles);
            for (own, more) in [
                (&mut all.ui_actions, other.ui_actions),
                (&mut all.ui_data, other.ui_data),
                (&mut all.ui_host, other.ui_host),
            ] {
                more.into_iter().for_each(|(key, value)| _ = own.entry(key).or_insert(value));
            }
            all.ui_clips.append(&mut other.ui_clips);
            all.templates.append(&mut other.templates);
            all.translations.append(&mut other.translations);
        }
        all
    }
}
