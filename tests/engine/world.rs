//! The components in a legion `World`.

use hudlight_engine::legion::{EntityStore, IntoQuery, World};

use crate::support::*;

#[test]
fn a_system_that_edits_components_sees_them_drawn_and_pays_for_those_alone() {
    struct Health(f32);
    let mut ui = sized(100.0, 10.0);
    let bar = put(&mut ui, "bar", block([0.0, 0.0, 1.0, 1.0]));
    (0..50).for_each(|_| _ = put(&mut ui, "", block([0.0, 50.0, 1.0, 1.0])));
    ui.edit_world(|world| world.entry(bar).unwrap().add_component(Health(0.25)));
    assert_eq!(ink(&ui.picture()), 1000.0);

    let before = ui.stats();
    ui.edit_world(|world| {
        <&mut UINode>::query().for_each_mut(world, |node| node.z = 0.0);
        <(&Health, &mut UINode)>::query().for_each_mut(world, |(health, node)| node.w = health.0);
    });
    assert_eq!(ink(&ui.picture()), 250.0);
    assert_eq!((ui.stats() - before).painted, 1);
}

#[test]
fn verbs_and_animators_show_in_the_world() {
    let mut ui = Harness::new();
    ui.add_clip(UIClip::new("slide", 1.0).track("", Prop::X, [(0.0, 0.0), (1.0, 10.0)]));
    let screen = ui.spawn(Element::screen("HUD", UIScreen::new()));
    let label = ui.spawn_in(screen, Element::new("Score", UINode::label("0")).playing("slide")).unwrap();
    ui.world();
    ui.set_text("Score", "9");
    ui.wait(0.5);
    let entry = ui.world().entry_ref(label).unwrap();
    assert_eq!(entry.get_component().ok(), Some(&UINode::label("9").x(5.0)));
    assert_eq!(entry.get_component().ok(), Some(&UIAnimator::new("slide").time(0.5)));
    assert_eq!(entry.get_component().ok(), Some(&Parent(screen)));
    ui.destroy("HUD");
    assert!(ui.world().is_empty());
}

#[test]
fn a_ui_can_live_in_the_games_own_world() {
    struct Enemy;
    let (mut world, mut guest) = (World::default(), GuestUi::default());
    let enemy = world.push((Enemy,));
    let card = world.push((Name("card".into()), block([10.0, 10.0, 50.0, 50.0])));
    let inner = world.push((Name("inner".into()), Parent(card), block([5.0, 5.0, 9.0, 9.0])));
    let spawned = {
        let mut ui = guest.visit(&mut world);
        ui.set_view(View::new(100.0, 100.0));
        assert_eq!(rect(&mut ui, "inner"), [15.0, 15.0, 9.0, 9.0]);
        put(&mut ui, "late", UINode::panel())
    };
    assert!(world.contains(spawned));

    world.remove(card);
    assert_eq!(guest.visit(&mut world).entities().collect::<Vec<_>>(), [spawned]);
    assert!(world.contains(enemy) && !world.contains(inner));
}

#[test]
fn a_cycle_or_too_deep_a_hierarchy_is_refused_and_nothing_is_lost() {
    let mut ui = Harness::new();
    let top = ui.spawn(
        (0..200).fold(Element::new("leaf", UINode::panel()), |child, _| Element::new("", UINode::panel()).child(child)),
    );
    assert_says(&messages(ui.take_problems()), &["128 entities deep"]);
    assert_eq!(ui.entities().count(), 201);

    let leaf = ui.find("leaf").unwrap();
    assert!(matches!(ui.set_parent(top, Some(leaf)), Err(UiError::Nesting(_))));
    ui.edit_world(|world| world.entry(top).unwrap().add_component(Parent(leaf)));
    assert!(ui.rect("leaf").is_some() && ui.entities().count() == 201);
    assert!(matches!(ui.spawn_in("nowhere", Element::group("")), Err(UiError::NotFound(_))));
}
