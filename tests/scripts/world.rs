use super::*;

#[test]
fn scripts_move_find_and_project_what_is_in_the_world() {
    let mut game = Game::of(
        "onStart({ ui, world, emit, worldToScreen, screenToWorld }) {
            ui.spawn({ name: 'Eye', components: { Camera: { orthoSize: 360 } } });
            const ship = ui.spawn({ name: 'Ship', components: { Transform: { position: [0, 0, 5] } }, children: [
                { name: 'Sail', components: { Transform: { position: [10, 0] }, Shape2D: { size: [4, 4] } } }] });
            world.setPosition(ship, 100, 50);
            world.setRotation('Ship', 90);
            world.setScale('Ship', 2);
            const { x, y } = worldToScreen(world.worldPosition('Sail'));
            emit('', [world.position('Ship'), Math.round(x), Math.round(y), world.name(world.pick(x, y)), world.pick(0, 0)]);
            emit('', [Math.round(screenToWorld(0, 0).x), ui.set('Sail', { 'Shape2D.fill': 'red' }), world.position('Go')]);
            ui.set('Eye', { 'Camera.projection': 'perspective' });
            world.lookAt('Eye', [0, 0, -1]);
            emit('', worldToScreen(0, 0, 1));
            try { world.setPosition('Ship', NaN, 0) } catch (error) { emit('', error.message.slice(0, 28)) }
        }",
    );
    let first = json!([{"x": 100, "y": 50, "z": 5}, 740, 290, "Sail", null]);
    assert_eq!(game.emitted(), json!([first, [-640, true, null], null, "a point needs finite numbers"]));
}

#[test]
fn scripts_hear_of_the_screen_and_change_the_fit() {
    let mut game = Game::of(
        "onStart({ screen, emit }) {
            const stop = screen.on('resize', (width, height) => emit('', [width, height, screen.dpr]));
            screen.on('orientationchange', (way) => { stop(); emit('', [way, screen.shippedOrientation]) });
            screen.scaling = { designHeight: 100, scaleMode: 'no-border' };
            emit('', screen.scaling);
        }",
    );
    for view in [View::new(900.0, 500.0).dpr(2.0), View::new(500.0, 900.0), View::new(400.0, 900.0)] {
        game.set_view(view);
        game.update();
        game.update();
    }
    let scaling = json!({"designWidth": 1920, "designHeight": 100, "scaleMode": "shrink", "matchWidthOrHeight": 0.5});
    assert_eq!(game.emitted(), json!([scaling, [900, 500, 2], [500, 900, 1], ["portrait", "landscape"]]));
}
