tagline =
    Gather the crystals.
    Keep the beacon lit.
play = Play
pause-title = Paused
resume = Resume
quit = Main menu
shop-title = Shop
hint = Tap the crystals
over-title = The light went out
again = Try again
magnet-name = Magnet
magnet-about = Draws in crystals by itself
prism-name = Prism
prism-about = One more gem from each crystal
oil-name = Lamp oil
oil-about = The beacon burns for longer
settings = Settings
name = Name
keeper = Keeper
language = Language
ui-size = UI size
weather = Weather
calm = Calm
windy = Windy
storm = Storm
hints = Show hints
gains = Show gains
volume = Volume
pulse-key = Pulse
contrast = High contrast
less-motion = Less motion
best = Best: { $score }
chest = Chest
charms = Charms
chest-hint = Drag a charm here to wear it
chest-count = { $count ->
    [one] One thing
   *[other] { $count } things
}
key-name = Rusty key
moon-name = Moon shard
leaf-name = Sea mint
gem-name = Crystal
keepsake = A keepsake
ferry = Ferry
harbour = Harbour
line-0 = Fog is rolling in. Keep that <icon=flame> burning!
line-1 = We can see your light from here.
line-2 = Look in the <icon=chest>: a <b>charm</b> helps.
line-3 = Safe in port. Thank you!

pause-button =
    .label = Pause
    .tooltip = Pause
shop-button =
    .label = Shop
    .tooltip = Shop
chest-button =
    .label = { chest }
    .tooltip = { chest }
settings-button =
    .label = { settings }
    .tooltip = { settings }
chat-button =
    .label = Chat
    .tooltip = Chat
pulse-button =
    .label = Pulse
    .tooltip = Pulse
close-button =
    .label = Close
name-field =
    .placeholder = { keeper }
chat-field =
    .label = Chat
    .placeholder = Say something…
