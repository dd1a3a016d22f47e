tagline =
    Recoge los cristales.
    Mantén el faro encendido.
play = Jugar
pause-title = Pausa
resume = Continuar
quit = Menú principal
shop-title = Tienda
hint = Toca los cristales
over-title = La luz se apagó
again = Otra vez
magnet-name = Imán
magnet-about = Atrae los cristales por sí solo
prism-name = Prisma
prism-about = Una gema más por cada cristal
oil-name = Aceite
oil-about = El faro arde más tiempo
settings = Ajustes
name = Nombre
keeper = Farero
language = Idioma
ui-size = Tamaño
weather = Tiempo
calm = Calma
windy = Viento
storm = Tormenta
hints = Mostrar pistas
gains = Mostrar premios
volume = Volumen
pulse-key = Pulso
contrast = Contraste alto
less-motion = Menos movimiento
best = Récord: { $score }
chest = Cofre
charms = Amuletos
chest-hint = Arrastra aquí un amuleto
chest-count = { $count ->
    [one] Un objeto
   *[other] { $count } objetos
}
key-name = Llave oxidada
moon-name = Fragmento lunar
leaf-name = Menta marina
gem-name = Cristal
keepsake = Un recuerdo
ferry = Ferri
harbour = Puerto
line-0 = Llega la niebla. ¡Que no se apague el <icon=flame>!
line-1 = Vemos tu luz desde aquí.
line-2 = Mira en el <icon=chest>: un <b>amuleto</b> ayuda.
line-3 = A salvo en puerto. ¡Gracias!

pause-button =
    .label = Pausa
    .tooltip = Pausa
shop-button =
    .label = Tienda
    .tooltip = Tienda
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
    .label = Pulso
    .tooltip = Pulso
close-button =
    .label = Cerrar
name-field =
    .placeholder = { keeper }
chat-field =
    .label = Chat
    .placeholder = Di algo…
