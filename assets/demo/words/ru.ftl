tagline =
    Собирайте кристаллы.
    Не дайте маяку погаснуть.
play = Играть
pause-title = Пауза
resume = Продолжить
quit = Главное меню
shop-title = Лавка
hint = Нажимайте на кристаллы
over-title = Свет погас
again = Ещё раз
magnet-name = Магнит
magnet-about = Сам притягивает кристаллы
prism-name = Призма
prism-about = Ещё один самоцвет с кристалла
oil-name = Масло
oil-about = Маяк горит дольше
settings = Настройки
name = Имя
keeper = Смотритель
language = Язык
ui-size = Масштаб
weather = Погода
calm = Штиль
windy = Ветер
storm = Шторм
hints = Подсказки
gains = Показывать добычу
volume = Громкость
pulse-key = Импульс
contrast = Высокий контраст
less-motion = Меньше анимации
best = Рекорд: { $score }
chest = Сундук
charms = Обереги
chest-hint = Перетащите оберег сюда
chest-count = { $count ->
    [one] { $count } предмет
    [few] { $count } предмета
   *[many] { $count } предметов
}
key-name = Ржавый ключ
moon-name = Осколок луны
leaf-name = Морская мята
gem-name = Кристалл
keepsake = Просто на память
ferry = Паром
harbour = Гавань
line-0 = Идёт туман. Берегите <icon=flame>!
line-1 = Отсюда виден ваш свет.
line-2 = Загляните в <icon=chest>: <b>оберег</b> поможет.
line-3 = Мы в порту. Спасибо!

pause-button =
    .label = Пауза
    .tooltip = Пауза
shop-button =
    .label = Лавка
    .tooltip = Лавка
chest-button =
    .label = { chest }
    .tooltip = { chest }
settings-button =
    .label = { settings }
    .tooltip = { settings }
chat-button =
    .label = Чат
    .tooltip = Чат
pulse-button =
    .label = Импульс
    .tooltip = Импульс
close-button =
    .label = Закрыть
name-field =
    .placeholder = { keeper }
chat-field =
    .label = Чат
    .placeholder = Напишите…
