tagline =
    اجمع البلورات.
    أبقِ المنارة مضاءة.
play = العب
pause-title = إيقاف مؤقت
resume = متابعة
quit = القائمة الرئيسية
shop-title = المتجر
hint = انقر على البلورات
over-title = انطفأ الضوء
again = حاول مجددًا
magnet-name = مغناطيس
magnet-about = يجذب البلورات تلقائيًا
prism-name = منشور
prism-about = جوهرة إضافية من كل بلورة
oil-name = زيت المصباح
oil-about = تضيء المنارة لمدة أطول
settings = الإعدادات
name = الاسم
keeper = الحارس
language = اللغة
ui-size = حجم الواجهة
weather = الطقس
calm = هادئ
windy = رياح
storm = عاصفة
hints = إظهار التلميحات
gains = إظهار المكاسب
volume = الصوت
pulse-key = نبضة
contrast = تباين عال
less-motion = حركة أقل
best = الأفضل: { $score }
chest = الصندوق
charms = التمائم
chest-hint = اسحب تميمة إلى هنا
chest-count = { $count ->
    [one] غرض واحد
    [two] غرضان
    [few] { $count } أغراض
   *[other] { $count } غرضًا
}
key-name = مفتاح صدئ
moon-name = شظية قمر
leaf-name = نعناع البحر
gem-name = بلورة
keepsake = تذكار
ferry = العبّارة
harbour = الميناء
line-0 = الضباب قادم. أبقِ <icon=flame> مشتعلة!
line-1 = نرى ضوءك من هنا.
line-2 = انظر في <icon=chest>: <b>التميمة</b> تساعد.
line-3 = وصلنا بسلام. شكرًا!

pause-button =
    .label = إيقاف مؤقت
    .tooltip = إيقاف مؤقت
shop-button =
    .label = المتجر
    .tooltip = المتجر
chest-button =
    .label = { chest }
    .tooltip = { chest }
settings-button =
    .label = { settings }
    .tooltip = { settings }
chat-button =
    .label = الدردشة
    .tooltip = الدردشة
pulse-button =
    .label = نبضة
    .tooltip = نبضة
close-button =
    .label = إغلاق
name-field =
    .placeholder = { keeper }
chat-field =
    .label = الدردشة
    .placeholder = اكتب شيئًا…
