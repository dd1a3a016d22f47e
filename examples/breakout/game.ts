// Breakout. Move the paddle with the pointer, or with the left and right arrows.

const COLORS = ["#ff6b8b", "#ffa552", "#ffd166", "#5ddba0", "#58b7ff"];
const [WALL, CEILING, FLOOR, PADDLE_Y, RADIUS] = [467, 257, -290, -230, 11];

const clamp = (value: number, reach: number) => Math.max(-reach, Math.min(value, reach));

export default class Breakout implements ScriptBehavior {
  private bricks: { entity: Entity; x: number; y: number }[] = [];
  private ball = { x: 0, y: 0, dx: 0, dy: 0 };
  private paddle = 0;
  private pointer = "0,0";
  private score = 0;
  private lives = 0;

  onStart(api: ScriptApi): void {
    this.build(api);
    api.ui.onClick("Play", () => {
      [this.score, this.lives] = [0, 3];
      this.build(api);
      this.serve();
      api.ui.hideScreen("Menu");
    });
  }

  onUpdate(api: ScriptApi, dt: number): void {
    if (api.ui.screenVisible("Menu")) return;
    this.steer(api, dt);
    // In short steps, so that the ball passes through nothing.
    for (let step = 0; step < 4; step++) this.roll(api, Math.min(dt, 0.05) / 4);

    api.world.setPosition("Paddle", this.paddle, PADDLE_Y);
    api.world.setPosition("Ball", this.ball.x, this.ball.y);
    api.ui.setText("Score", this.score);
    api.ui.setText("Lives", "●".repeat(this.lives));
    if (this.lives === 0 || this.bricks.length === 0) {
      api.ui.setText("Title", this.lives === 0 ? "Game over" : "Cleared!");
      api.ui.showScreen("Menu");
    }
  }

  private build({ ui, world }: ScriptApi): void {
    ui.destroy("Brick");
    this.bricks = Array.from({ length: 10 * COLORS.length }, (_, index) => {
      const row = Math.floor(index / 10);
      const [x, y] = [((index % 10) - 4.5) * 88, 200 - row * 34];
      const entity = ui.instantiate("Brick", "", { "": { "Shape2D.fill": COLORS[row] } }, "Bricks");
      world.setPosition(entity, x, y);
      return { entity, x, y };
    });
  }

  private serve(): void {
    this.ball = { x: this.paddle, y: PADDLE_Y + 21, dx: 170, dy: 400 };
  }

  private steer(api: ScriptApi, dt: number): void {
    const { input } = api;
    const pointer = `${input.pointerX},${input.pointerY}`;
    // Through the camera, so that it is right however the court is fitted or turned.
    if (pointer !== this.pointer) this.paddle = api.screenToWorld(input.pointerX, input.pointerY)?.x ?? 0;
    this.pointer = pointer;
    const keys = Number(input.keyDown("ArrowRight")) - Number(input.keyDown("ArrowLeft"));
    this.paddle = clamp(this.paddle + keys * 800 * dt, WALL - 65);
  }

  private roll(api: ScriptApi, dt: number): void {
    const { ball } = this;
    const touches = (x: number, y: number, w: number, h: number) =>
      Math.abs(ball.x - x) < w / 2 + RADIUS && Math.abs(ball.y - y) < h / 2 + RADIUS;
    ball.x += ball.dx * dt;
    ball.y += ball.dy * dt;
    if (Math.abs(ball.x) > WALL - RADIUS) ball.dx = -Math.sign(ball.x) * Math.abs(ball.dx);
    if (ball.y > CEILING - RADIUS) ball.dy = -Math.abs(ball.dy);
    if (ball.dy < 0 && touches(this.paddle, PADDLE_Y, 130, 18)) [ball.dx, ball.dy] = [(ball.x - this.paddle) * 6, -ball.dy];

    const brick = this.bricks.find(({ x, y }) => touches(x, y, 80, 26));
    if (brick) {
      const isFromSide = Math.abs(ball.x - brick.x) - 40 > Math.abs(ball.y - brick.y) - 13;
      if (isFromSide) ball.dx = Math.sign(ball.x - brick.x) * Math.abs(ball.dx);
      else ball.dy = Math.sign(ball.y - brick.y) * Math.abs(ball.dy);
      this.bricks = this.bricks.filter((other) => other !== brick);
      api.ui.destroy(brick.entity);
      this.score += 10;
    }
    if (ball.y < FLOOR && this.lives > 0) {
      this.lives -= 1;
      this.serve();
    }
  }
}
