//! Components and widgets that are written in TypeScript or JavaScript, in the modules that a scene's `uiWidgets` lists.

mod behavior;
mod definition;
mod replies;
mod worklet;

use std::rc::Rc;
use std::sync::Arc;

use hudlight_engine::widget::AnyWidget;
use hudlight_engine::{Assets, Problem, Severity, Ui};
use rquickjs::{Ctx, Function, Value};

use crate::Limits;
use crate::host::printable;
use crate::modules::{Modules, ScriptError};
use behavior::ScriptedWidget;
use definition::Definition;
use worklet::{Program, Worklet};

/// Defines the components and widgets that the scene in `ui` lists in its `uiWidgets`. Call it after loading a scene, with
/// that scene's `assets`. What cannot be defined is [reported](Ui::take_problems).
///
/// [`Scripts`](crate::Scripts) does this itself, so this is for a UI that runs no scripts. It does nothing for a scene with no
/// widgets, or when it is called again.
///
/// ```no_run
/// # use hudlight_engine::{Scene, Ui};
/// let scene = Scene::load("hud.json")?;
/// let (mut ui, assets) = (Ui::new(), scene.assets());
/// ui.load(scene);
/// hudlight_script::load_widgets(&mut ui, assets);
/// # Ok::<(), hudlight_engine::SceneError>(())
/// ```
pub fn load_widgets(ui: &mut Ui, assets: impl Assets + 'static) {
    ui.define_widget_modules(|ui| {
        let mut modules = Modules::new(Rc::new(assets));
        modules.init_project_root(ui);
        define(ui, modules, Limits::default());
    });
}

pub(crate) fn define(ui: &mut Ui, modules: Modules, limits: Limits) {
    let worklet = match Worklet::new(modules, limits) {
        Ok(worklet) => worklet,
        Err(error) => return ui.report(ui.problem(Severity::Error, None, error.message)),
    };
    let mut found: Vec<(String, Definition)> = Vec::new();
    for src in ui.widget_modules().to_vec() {
        let read = worklet.prepare(&src).and_then(|path| Ok((Definition::read(&worklet, &path)?, path)));
        match read {
            // As with templates, the first of a name counts, so that a scene can replace an import's.
            Ok((definition, _)) if found.iter().any(|(_, earlier)| earlier.kind.name == definition.kind.name) => {}
            Ok((definition, path)) => found.push((path, definition)),
            Err(ScriptError { module, position, message }) => {
                let problem = ui.problem(Severity::Error, None, printable(&message));
                let file = module.map(|module| worklet.locate(&module)).or(problem.file.clone());
                ui.report(Problem { file, position, ..problem });
            }
        }
    }
    let program = Program::of(worklet);
    for (path, Definition { kind, behavior }) in found {
        let widget = behavior.map(|behavior| Arc::new(ScriptedWidget::new(Arc::clone(&program), path, behavior)));
        ui.define(kind, widget.map(|widget| widget as Arc<dyn AnyWidget>));
    }
}

/// Lets a game's scripts import a widget's module for its other exports. There, defining has no effect.
pub(crate) fn install_definers<'js>(ctx: &Ctx<'js>) -> rquickjs::Result<()> {
    for name in ["defineComponent", "defineWidget"] {
        ctx.globals().set(name, Function::new(ctx.clone(), |definition: Value<'js>| definition)?)?;
    }
    Ok(())
}
