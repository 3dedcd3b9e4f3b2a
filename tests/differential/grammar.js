/*
 * Model-written productions for random templates. `«kind»` stands for any production of that kind, and `¦` separates
 * productions on one line. Productions without a `«»` are the leaves.
 */
const RULES = {
  str: String.raw`
    ds ¦ ts ¦ ds_nodash ¦ run_id ¦ params.table ¦ params.text ¦ params.sql ¦ params.city ¦ params.html ¦ params.path ¦ var.value.stage
    '' ¦ 'a' ¦ ' padded  ' ¦ 'Hello, World' ¦ "it's" ¦ 'a,b,,c' ¦ '42' ¦ '-3.50' ¦ '1e3' ¦ '0x1f' ¦ 'ÀßΣς İǆ' ¦ '🚀 x\ty\n' ¦ 'a-b c_d' ¦ '\\ "q"'
    «str».upper() ¦ «str».lower() ¦ «str».title() ¦ «str».capitalize() ¦ «str».swapcase() ¦ «str».casefold() ¦ «str».strip() ¦ «str».lstrip(«part»)
    «str».rstrip(«part») ¦ «str».replace(«part», «str») ¦ «str».replace(«part», '_', «small») ¦ «str».zfill(«width») ¦ «str».center(«width», '*')
    «str».ljust(«width») ¦ «str».rjust(«width», '🚀') ¦ «str».removeprefix(«part») ¦ «str».removesuffix(«part») ¦ «str».expandtabs(«small»)
    «str».partition(«part»)[«digit»] ¦ «str».rpartition(«part»)[«digit»] ¦ «part».join(«strs») ¦ «str»[«small»:] ¦ «str»[:«small»] ¦ «str»[«small»:«small»:«step»]
    «str».translate(''.maketrans('ae', 'ui', 'o')) ¦ «bytes».hex() ¦ «bytes».decode('utf-8', 'replace') ¦ «bytes».decode('latin-1')
    («str» + «str») ¦ («str» * «small») ¦ («any» ~ «any») ¦ («str» if «bool» else «str») ¦ («str» or «str»)
    («str»|upper) ¦ («str»|title) ¦ («str»|capitalize) ¦ («any»|lower) ¦ («any»|string) ¦ («any»|trim) ¦ («str»|trim(«part»)) ¦ («any»|center(«width»))
    («any»|replace(«part», «any»)) ¦ («str»|replace(«part», '', «small»)) ¦ («str»|indent(«small», «flag», «flag»)) ¦ («str»|indent('> ')) ¦ («str»|reverse)
    («str»|truncate(«width» + 3, «flag», '..', «digit»)) ¦ («str»|truncate(«width» + 3)) ¦ («str»|wordwrap(«width» + 1)) ¦ («str»|wordwrap(«width» + 1, «flag», '/', «flag»))
    («any»|e) ¦ («any»|safe) ¦ («any»|forceescape) ¦ («str»|striptags) ¦ («str»|urlize) ¦ («str»|urlize(«width», «flag», '_blank')) ¦ («str»|urlencode) ¦ («dict»|urlencode) ¦ («dict»|xmlattr)
    («json»|tojson) ¦ («json»|tojson(«digit»)) ¦ («any»|pprint) ¦ («number»|filesizeformat(«flag»)) ¦ («list»|join(«part»)) ¦ («rows»|join(', ', attribute=«column»))
    (missing|default(«str»)) ¦ («str»|default('none', true)) ¦ («strs»|first) ¦ («strs»|last) ¦ («strs»|min) ¦ («strs»|max(«flag»))
    ('%«flags»«size»«places»«realCode»' % «number») ¦ ('%«flags»«size»«places»«intCode»|' % «int») ¦ ('%«flags»«size»«places»s %r %a' % («any», «any», «str»))
    ('%s=%d%%'|format(«any», «number»)) ¦ ('%(a)s %(b)05.1f' % {'a': «any», 'b': «number»}) ¦ '{} {!r}'.format(«any», «any») ¦ '{0[0]}{x.real:>{w}}'.format(«list», x=«number», w=«width»)
    '{:«align»«sign»«size»«grouping»«places»«floatType»}'.format(«float») ¦ '{:«align»«sign»«size»«intType»}'.format(«int») ¦ '{:«align»«size»«places»}'.format(«str»)
    macros.json.dumps(«json») ¦ macros.json.dumps(«json», indent=«digit», sort_keys=«flag», ensure_ascii=«flag») ¦ macros.json.dumps(«json», separators=(',', ':'))
    macros.yaml.dump(«json») ¦ macros.yaml.safe_dump({'a': «ints», 'b': {'c': «str», 'd': «float»}}) ¦ macros.yaml.dump(«json», default_flow_style=«flag», sort_keys=«flag», allow_unicode=«flag») ¦ macros.yaml.dump(«json», indent=4, width=«width»)
    macros.ds_add(ds, «int» % 900) ¦ macros.ds_format(ds, '%Y-%m-%d', '«percent»') ¦ macros.ds_format_locale(«day», '%Y-%m-%d', '«babel» «babel»', «babelLocale»)
    (macros.uuid.uuid5(macros.uuid.NAMESPACE_URL, «str»)|string) ¦ macros.time.strftime('«percent»', macros.time.gmtime(«int» % 4000000000))`,
  dateText: String.raw`
    ts_nodash_with_tz ¦ «moment».strftime('«percent»«glue»«percent»') ¦ «date».strftime('«percent»') ¦ «moment».isoformat() ¦ «moment».isoformat(' ', «timespec») ¦ «moment».ctime()
    «pendulum».format('«token»«glue»«token»') ¦ «pendulum».format('«token» «token»', locale=«locale») ¦ «pendulum».to_«standard»_string() ¦ «pendulumDate».format('YYYY-MM Do ddd')
    («moment»|«dateFilter») ¦ '{:«percent»}'.format(«moment») ¦ «moment».tzname() ¦ «pendulum».timezone_name ¦ «interval».in_words() ¦ «interval».in_words(«locale»)
    «pendulum».diff_for_humans(«pendulum») ¦ «pendulum».diff_for_humans(«pendulum», «flag», «locale») ¦ macros.datetime_diff_for_humans(«pendulum», «pendulum»)`,
  int: String.raw`
    0 ¦ 1 ¦ 2 ¦ 7 ¦ 10 ¦ 255 ¦ 1000 ¦ (-1) ¦ (-13) ¦ 1234567 ¦ 9007199254740993 ¦ params.limit ¦ params.big ¦ 1_000
    («int» + «int») ¦ («int» - «int») ¦ («int» * «int») ¦ («int» // «int») ¦ («int» % «int») ¦ («int» ** «digit») ¦ (-«int») ¦ («int» + «int» * «int» // 3 - «bool»)
    («int»|abs) ¦ («str»|int) ¦ («str»|int(-1, 16)) ¦ («float»|int) ¦ («int»|round(-«digit»)) ¦ («str»|length) ¦ («list»|length) ¦ («dict»|count) ¦ («ints»|sum) ¦ («str»|wordcount)
    «str».find(«part») ¦ «str».rfind(«part», «small») ¦ «str».count(«part», «small», «small») ¦ «list».count(«any») ¦ «int».bit_length() ¦ («rows»|sum(attribute='n', start=«int»))`,
  dateNumber: String.raw`
    logical_date.day ¦ «moment».«field» ¦ «moment».weekday() ¦ «moment».toordinal() ¦ «moment».timestamp() ¦ «moment».isocalendar()[«digit»] ¦ «pendulum».«pendulumField»
    «delta».days ¦ «delta».seconds ¦ «delta».total_seconds() ¦ «interval».«intervalPart» ¦ («plainDelta» / «plainDelta») ¦ («plainDelta» // «plainDelta») ¦ «moment».timetuple()[«digit» + 6]`,
  float: String.raw`
    0.0 ¦ 0.1 ¦ 0.5 ¦ 1.5 ¦ 2.5 ¦ 2.675 ¦ (-0.004) ¦ 1e16 ¦ 1.5e-7 ¦ 1234567.891 ¦ 99.995 ¦ params.ratio
    («number» / «number») ¦ («float» + «number») ¦ («number» - «float») ¦ («float» * «number») ¦ («float» // «number») ¦ («number» % «float») ¦ («float» ** «small») ¦ (params.limit ** «float»)
    («str»|float) ¦ («int»|float) ¦ («float»|round) ¦ («float»|round(«small»)) ¦ («number»|round(«digit», 'ceil')) ¦ («number»|round(«digit», 'floor')) ¦ ([«float», «float», «number», «float»]|sum)`,
  bool: String.raw`
    true ¦ false ¦ params.full ¦ («number» «order» «number») ¦ («str» «order» «str») ¦ («ints» «order» «ints») ¦ («any» == «any») ¦ («any» != «any») ¦ («int» < «int» <= «number»)
    («part» in «str») ¦ («any» in «list») ¦ («str» not in «dict») ¦ (not «any») ¦ («bool» and «bool» or not «bool») ¦ («any» is «test») ¦ («any» is not «test») ¦ («int» is divisibleby 3)
    («int» is odd) ¦ («str» is in «strs») ¦ («number» is ge(«number»)) ¦ «str».startswith(«part») ¦ «str».endswith((«part», «part»), «small») ¦ «str».is«strClass»() ¦ «float».is_integer()`,
  ints: String.raw`
    [] ¦ [3, 1, 2] ¦ params.sizes ¦ [«int», «int»] ¦ (range(«small», «width», «step»)|list) ¦ (range(«width»)[«small»::«step»]|list) ¦ («ints»|sort(«flag»)) ¦ («ints»|select('odd')|list)
    («ints»|reject('gt', «number»)|list) ¦ («strs»|map('length')|list) ¦ («rows»|map(attribute='n')|list) ¦ («ints» + «ints») ¦ («bytes»|list) ¦ («ints»|unique|list)`,
  strs: String.raw`
    params.columns ¦ ['b', 'A', 'a', 'B'] ¦ [«str», «str»] ¦ «str».split() ¦ «str».split(«part») ¦ «str».rsplit(«part», «small») ¦ «str».split(none, «small») ¦ «str».rsplit(none, «small»)
    «str».splitlines(«flag») ¦ («str»|list) ¦ («strs»|sort(case_sensitive=«flag»)) ¦ («strs»|unique(«flag»)|list) ¦ («list»|map('string')|list) ¦ («strs»|map('replace', «part», '')|list)
    («strs»|select|list) ¦ («dict»|list) ¦ ((«dict».keys() - «strs»)|sort) ¦ («rows»|map(attribute='tag', default='-')|list)`,
  rows: String.raw`
    params.rows ¦ («rows»|sort(«flag», attribute=«column»)) ¦ («rows»|sort(attribute='team,n')) ¦ («rows»|selectattr('n', 'gt', «number»)|list) ¦ («rows»|rejectattr('on')|list)
    («rows»|selectattr('tag', 'defined')|list) ¦ («rows»|unique(attribute=«column»)|list) ¦ «rows»[«small»:]`,
  list: String.raw`
    «ints» ¦ «strs» ¦ «rows» ¦ params.columns ¦ [«any», «any»] ¦ «list»[«small»:«small»] ¦ «list»[::«step»] ¦ («list» * «digit») ¦ («list»|reverse|list) ¦ («list»|batch(«digit» + 1, «any»)|list)
    («list»|slice(«digit» + 1)|list) ¦ («list»|slice(3, 0)|list) ¦ («dict»|dictsort(«flag»)) ¦ («dict»|items|list) ¦ («dict».values()|list) ¦ («rows»|groupby(«column»)) ¦ («rows»|groupby('team', case_sensitive=true)|map(attribute='grouper')|list)`,
  dict: String.raw`
    {} ¦ params.config ¦ var.json.job ¦ dag_run.conf ¦ {'b': «json», 'a': «json»} ¦ {«str»: «number», 'k': none} ¦ dict(«dict», x=«json») ¦ dict([(«str», «int»)]) ¦ «dict».copy() ¦ dict.fromkeys(«strs», 0)`,
  bytes: String.raw`'a b'.encode() ¦ «str».encode() ¦ «str».encode('ascii', 'replace') ¦ «str».encode('utf-16') ¦ «bytes».upper() ¦ «bytes».strip() ¦ «bytes»[«small»:] ¦ («int» % 65536).to_bytes(3, 'little')`,
  number: '«int» ¦ «float» ¦ 3 ¦ 0.25',
  json: '«str» ¦ «number» ¦ «ints» ¦ «strs» ¦ «rows» ¦ «dict» ¦ «bool» ¦ none ¦ [«json», [«json»]]',
  any: String.raw`
    «str» ¦ «str» ¦ «int» ¦ «float» ¦ «bool» ¦ «list» ¦ «dict» ¦ «bytes» ¦ none ¦ 5 ¦ («any»,) ¦ («any», «any») ¦ «dict».items() ¦ «dict».get(«str», «any») ¦ {«number»: 1, 1: 2, true: 3}
    macros.json.loads(«json»|tojson) ¦ macros.yaml.safe_load(macros.yaml.dump(«json»)) ¦ «float».as_integer_ratio() ¦ range(«small», «small», «step») ¦ («any» and «any»)`,
  time: String.raw`
    «dateText» ¦ «dateText» ¦ «dateText» ¦ «dateNumber» ¦ «dateNumber» ¦ «pendulum» ¦ «pendulum» ¦ «datetime» ¦ «date» ¦ «delta» ¦ «relative» ¦ «moment».time() ¦ «moment».utcoffset() ¦ «moment».dst() ¦ logical_date
    [«pendulum»] ¦ [«naive», «date»] ¦ [«delta»] ¦ («aware» «order» «aware») ¦ («aware» == «aware») ¦ («date» «order» «date») ¦ («delta» «order» «delta») ¦ «pendulum».is_«question»() ¦ «moment».timetuple()
    («pendulum».diff(«pendulum»).range('months', 2)|list)[:3]`,
  pendulum: String.raw`
    logical_date ¦ data_interval_end ¦ logical_date.in_timezone(dag.timezone) ¦ logical_date.in_timezone(dag.timezone.name) ¦ «pendulum».in_timezone(dag.timezone) ¦ «pendulum».in_tz(«zone») ¦ «pendulum».in_tz(«small» / 2)
    «pendulum».add(«unit»=«amount») ¦ «pendulum».subtract(«unit»=«amount») ¦ «pendulum».add(months=«small», days=«small», hours=«amount») ¦ «pendulum».start_of('«period»') ¦ «pendulum».end_of('«period»')
    «pendulum».set(hour=«digit» + 1, minute=30) ¦ «pendulum».at(«digit», 30, 0) ¦ «pendulum».replace(day=«width» + 1) ¦ «pendulum».replace(hour=2, fold=«bit») ¦ «pendulum».on(2024, «digit» + 1, 29) ¦ «pendulum».set(tz=«zone»)
    «pendulum».next(«weekday») ¦ «pendulum».previous(«weekday», «flag») ¦ «pendulum».first_of('«span»', «weekday») ¦ «pendulum».last_of('«span»') ¦ «pendulum».last_of('«span»', «weekday») ¦ «pendulum».nth_of('«span»', «digit» + 2, «weekday»)
    («pendulum» + «delta») ¦ («pendulum» - «delta») ¦ («pendulum» + «relative») ¦ («pendulum» - «relative») ¦ «pendulum».average(«pendulum») ¦ «pendulum».closest(«pendulum», «pendulum»)`,
  naive: String.raw`
    macros.datetime(2024, 2, 29) ¦ macros.datetime(1999, 12, 31, 23, 59, 59, 999999) ¦ macros.datetime(2021, 1, 3, 2, 30) ¦ macros.datetime.strptime(ds, '%Y-%m-%d') ¦ dag_run.logical_date.replace(tzinfo=none)
    («naive» + «plainDelta») ¦ («naive» - «relative») ¦ «naive».replace(month=«digit» + 1, microsecond=0) ¦ macros.datetime.fromtimestamp(«int» % 2000000000 + «float» % 1) ¦ macros.datetime.combine(«date», «naive».time())
    macros.datetime.strptime(«naive».strftime('%G %V %u %I%p'), '%G %V %u %I%p') ¦ macros.datetime.strptime(«naive».strftime('%y%j %U %a %b'), '%y%j %U %a %b') ¦ macros.datetime.strptime(«naive».strftime('%Y %W %w %X'), '%Y %W %w %X')
    macros.dateutil.parser.parse(«naive».strftime('«dateSpelling»«clockSpelling»'), dayfirst=«flag», yearfirst=«flag») ¦ macros.dateutil.parser.parse(«naive».strftime('«dateSpelling»«clockSpelling»'))`,
  zoned: String.raw`
    dag_run.logical_date ¦ dag_run.start_date ¦ macros.datetime.fromisoformat(ts) ¦ «zoned».astimezone(«tzinfo») ¦ «naive».replace(tzinfo=«tzinfo», fold=«bit») ¦ («zoned» + «plainDelta») ¦ («zoned» + «relative»)
    macros.datetime.fromisoformat(«aware».isoformat()) ¦ macros.dateutil.parser.parse(«aware».isoformat()) ¦ macros.dateutil.parser.isoparse(«aware».isoformat()) ¦ macros.dateutil.parser.parse(«aware».strftime('«dateSpelling» %H:%M:%S %«zoneCode»'))`,
  tzinfo:
    'macros.dateutil.tz.UTC ¦ dag.timezone ¦ macros.dateutil.tz.gettz(dag.timezone.name) ¦ macros.dateutil.tz.gettz(«zone») ¦ macros.dateutil.tz.tzoffset(none, «small» * 1800)',
  aware: '«pendulum» ¦ «zoned» ¦ logical_date',
  datetime: '«naive» ¦ «zoned» ¦ dag_run.logical_date',
  moment: '«pendulum» ¦ «datetime» ¦ logical_date',
  pendulumDate: String.raw`logical_date.date() ¦ «pendulum».date() ¦ «pendulumDate».add(months=«small», weeks=«small») ¦ «pendulumDate».end_of('«span»') ¦ «pendulumDate».start_of('week') ¦ «pendulumDate».next(«weekday») ¦ («pendulumDate» - «delta»)`,
  date: 'dag_run.logical_date.date() ¦ «datetime».date() ¦ «pendulumDate» ¦ («date» + «plainDelta») ¦ («date» + «relative»)',
  plainDelta: String.raw`
    macros.timedelta(1) ¦ macros.timedelta(hours=1) ¦ macros.timedelta(«deltaUnit»=«amount») ¦ macros.timedelta(days=«small», «deltaUnit»=«float» % 50) ¦ («plainDelta» * «amount») ¦ («plainDelta» / 7) ¦ («plainDelta» // 7)
    («plainDelta» - «plainDelta») ¦ (-«plainDelta») ¦ («plainDelta» % «plainDelta») ¦ («naive» - «naive») ¦ («zoned» - «zoned»)`,
  interval:
    '(data_interval_end - data_interval_start) ¦ («pendulum» - «aware») ¦ («aware» - «pendulum») ¦ «pendulum».diff(«pendulum», «flag») ¦ («pendulumDate» - «pendulumDate») ¦ (-«interval») ¦ («interval»|abs)',
  delta:
    'macros.timedelta(1) ¦ «plainDelta» ¦ «plainDelta» ¦ «interval» ¦ («interval» * «small») ¦ («interval» + «plainDelta») ¦ («interval» / 4)',
  relative: String.raw`
    macros.dateutil.relativedelta.relativedelta(months=1) ¦ macros.dateutil.relativedelta.relativedelta(«unit»=«small» * 9) ¦ macros.dateutil.relativedelta.relativedelta(months=«small», day=«width» + 1, hour=«digit»)
    macros.dateutil.relativedelta.relativedelta(days=«amount», weekday=macros.dateutil.relativedelta.FR(«step»)) ¦ macros.dateutil.relativedelta.relativedelta(«naive», «naive») ¦ macros.dateutil.relativedelta.relativedelta(«pendulum», «pendulum»)
    macros.dateutil.relativedelta.relativedelta(yearday=«width» * 11) ¦ («relative» + «relative») ¦ («relative» * «step») ¦ «relative».normalized()`,
  text: String.raw`a ¦ SELECT * ¦ «gap»x«gap» ¦ 1, ¦ # } % ¦ <b> ¦ {# note #} ¦ {#«trim» note «trim»#}«gap» ¦ {%«trim» raw %}«gap»{{ x }} {%«trim» endraw «trim»%}`,
  variable: 'x ¦ y ¦ ds',
  body: String.raw`
    «text» ¦ «text»«body» ¦ «body»«gap»«body» ¦ {{ «variable»|default('?') }} ¦ {{«trim» «any» «dash»}}«gap» ¦ {% set «variable» = «any» %}«body» ¦ {% set «variable» %}«body»{% endset %}«body»{{ x|default }}
    {%«trim» if «any» «trim»%}«gap»«body»«gap»{%«trim» elif «bool» %}«body»{% else «trim»%}«gap»«body»{% endif %}«gap» ¦ {% if «bool» %}{% set «variable» = 1 %}{% endif %}«body»
    «gap»{%«trim» for «variable» in «list»[:3] «trim»%}«gap»«body»{{ loop.«loopPart» }}«gap»{% endfor %} ¦ {% for x in «ints» if x is odd %}«body»{{ loop.«loopPart» }}{% else %}«body»{% endfor %}
    {% for k, y in «dict».items() %}{{ k }}={{ y }}{{ ',' if not loop.last }}{% endfor %} ¦ {% for key, group in «rows»|groupby(«column») %}{{ key }}:{{ group|length }} {% endfor %}
    {% set ns = namespace(n=0) %}{% for x in «ints» %}{% set ns.n = ns.n + x %}{% endfor %}{{ ns.n }} ¦ {% set x, y = «any», «any» %}«body» ¦ {% with x = «any», y = x|default(0) %}«body»{% endwith %}«body»
    {% macro m(x, y=«any») %}«body»{{ y }}{% endmacro %}{{ m(«any») }}{{ m(y=1, x=2) }} ¦ {% macro v() %}{{ varargs }}{{ kwargs }}{% endmacro %}{{ v(«any», *«ints», a=1, **«dict») }}
    {% macro c() %}[{{ caller(«any») }}]{% endmacro %}{% call(x) c() %}«body»{% endcall %} ¦ {% filter upper|trim %}«body»{% endfilter %} ¦ {% autoescape «flag» %}«body»{{ «str» ~ «str» }}{{ [«str», «str»]|join('<') }}{% endautoescape %}
    {% set l = «list» %}{% do l.«listChange» %}{{ l }} ¦ {% set d = «dict» %}{% do d.«dictChange» %}{{ d }} ¦ {% set j = joiner('|') %}{% set c = cycler('a', 'b') %}{% for x in «ints» %}{{ j() }}{{ c.next() }}{% endfor %}
    {% for n in params.tree recursive %}{{ loop.depth }}{{ n.name }}({{ loop(n.children) }}){% endfor %} ¦ {% include 'part.sql' %} ¦ {% include ['none.sql', 'part.sql'] %}
    {% import 'lib.sql' as lib %}{{ lib.quote(«any») }}{{ lib.limit }} ¦ {% from 'lib.sql' import show with context %}{{ show() }}`,
  page: String.raw`«body» ¦ «body» ¦ «body» ¦ «body» ¦ «body»{% include 'part.sql' without context %} ¦ {% extends 'base.sql' %}«body»{% block main %}«body»{{ super() }}{% endblock %} ¦ {% for x in «ints» %}{% block b scoped %}«body»{% endblock %}{% endfor %}`,
  listChange: 'append(«any») ¦ extend(«str») ¦ insert(«small», 0) ¦ pop() ¦ reverse() ¦ clear()',
  dictChange: "update(«dict») ¦ update(a=«any») ¦ setdefault(«str», 1) ¦ pop('a', none) ¦ clear()",
};

/** Pieces that are not expressions, and are never swapped for another kind. */
const PIECES = {
  part: String.raw`',' ¦ ' ' ¦ 'a' ¦ '-' ¦ 'e' ¦ '0' ¦ 'or' ¦ '\n' ¦ '🚀' ¦ '<'`,
  small: '0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ -1 ¦ -2 ¦ -4',
  digit: '0 ¦ 1 ¦ 2',
  bit: '0 ¦ 1',
  step: '1 ¦ 2 ¦ 3 ¦ -1 ¦ -2',
  width: '0 ¦ 3 ¦ 8 ¦ 11 ¦ 20 ¦ 30',
  amount: '1 ¦ 1 ¦ 2 ¦ 12 ¦ 24 ¦ 25 ¦ 90 ¦ -1 ¦ -7 ¦ -48',
  weekday: '0 ¦ 1 ¦ 4 ¦ 6',
  flag: 'true ¦ false',
  order: '< ¦ <= ¦ > ¦ >=',
  column: "'name' ¦ 'team' ¦ 'n'",
  test: 'defined ¦ none ¦ string ¦ number ¦ integer ¦ float ¦ mapping ¦ sequence ¦ iterable ¦ boolean ¦ true ¦ callable ¦ escaped ¦ lower ¦ upper',
  strClass:
    'alpha ¦ alnum ¦ digit ¦ decimal ¦ numeric ¦ space ¦ title ¦ upper ¦ lower ¦ ascii ¦ printable ¦ identifier',
  flags: ' ¦ ¦ - ¦ + ¦ 0 ¦ # ¦ +0',
  size: ' ¦ ¦ 6 ¦ 12 ¦ 09',
  places: ' ¦ ¦ .0 ¦ .2 ¦ .5 ¦ .17',
  realCode: 'f ¦ f ¦ e ¦ g ¦ G ¦ d ¦ s',
  intCode: 'd ¦ i ¦ x ¦ X ¦ o',
  align: ' ¦ ¦ < ¦ > ¦ ^ ¦ *^ ¦ 0>',
  sign: ' ¦ ¦ + ¦ - ¦ #',
  grouping: ' ¦ ¦ , ¦ _',
  floatType: ' ¦ f ¦ f ¦ e ¦ g ¦ %',
  intType: ' ¦ d ¦ ,d ¦ , ¦ _x ¦ b ¦ o ¦ X ¦ .1f ¦ n',
  percent:
    '%Y-%m-%d ¦ %H:%M:%S ¦ %a %b %e ¦ %A %B ¦ %-d/%-m/%y ¦ %j ¦ %U %W %w ¦ %G-W%V-%u ¦ %I%p ¦ %l%P ¦ %z ¦ %Z ¦ %:z ¦ %f ¦ %s ¦ %c ¦ %x %X ¦ %D %T ¦ %F %R ¦ %r ¦ %^b ¦ %_H ¦ %10B ¦ %C%g ¦ %% ¦ %Q',
  glue: '- ¦ T ¦ / ¦ [at] ¦ _',
  token:
    'YYYY-MM-DD ¦ YY Q Qo ¦ MMMM Mo ¦ MMM D ¦ Do ¦ DDDD DDD ¦ dddd ¦ ddd dd d ¦ E e eo ¦ wo ¦ HH:mm:ss ¦ h A ¦ SSS ¦ SSSSSS ¦ Z ¦ ZZ ¦ z ¦ zz ¦ X ¦ x ¦ L ¦ LL ¦ LLLL ¦ LTS ¦ yyyy ¦ %Y',
  standard:
    'date ¦ time ¦ datetime ¦ iso8601 ¦ rfc3339 ¦ atom ¦ cookie ¦ rfc822 ¦ rfc850 ¦ rfc2822 ¦ rss ¦ day_datetime ¦ formatted_date',
  dateFilter: 'ds ¦ ds_nodash ¦ ts ¦ ts_nodash ¦ ts_nodash_with_tz',
  timespec: "'hours' ¦ 'minutes' ¦ 'seconds' ¦ 'milliseconds' ¦ 'microseconds'",
  locale: "'en' ¦ 'de' ¦ 'fr' ¦ 'es' ¦ 'it' ¦ 'pt_br' ¦ 'nl' ¦ 'ru' ¦ 'pl' ¦ 'ja' ¦ 'zh' ¦ 'ko' ¦ 'sv' ¦ 'en-GB'",
  babel: 'yyyy-MM-dd ¦ yy Q QQQ ¦ MMMM ¦ MMM ¦ LLLL ¦ d D ¦ EEEE ¦ EEE ¦ e ¦ YYYY-ww ¦ h:mm a ¦ HH',
  babelLocale: "none ¦ 'en_US' ¦ 'en_GB' ¦ 'de_DE' ¦ 'fr' ¦ 'es_ES' ¦ 'pt_BR' ¦ 'ru_RU' ¦ 'ja_JP' ¦ 'pl'",
  day: "ds ¦ '2021-01-01' ¦ '2021-01-03' ¦ '2024-12-30' ¦ '2022-01-02' ¦ '2020-12-31'",
  zone: "'UTC' ¦ 'Europe/Berlin' ¦ 'America/New_York' ¦ 'America/Sao_Paulo' ¦ 'Asia/Kolkata' ¦ 'Australia/Lord_Howe' ¦ 'Europe/Dublin' ¦ 'US/Pacific'",
  zoneCode: 'z ¦ Z',
  unit: 'years ¦ months ¦ weeks ¦ days ¦ days ¦ hours ¦ hours ¦ minutes ¦ seconds ¦ microseconds',
  deltaUnit: 'weeks ¦ hours ¦ hours ¦ minutes ¦ seconds ¦ milliseconds',
  period: 'minute ¦ hour ¦ day ¦ day ¦ week ¦ month ¦ year',
  span: 'month ¦ month ¦ year',
  field: 'year ¦ month ¦ hour ¦ minute ¦ microsecond ¦ fold',
  pendulumField:
    'day_of_week ¦ day_of_year ¦ week_of_year ¦ week_of_month ¦ days_in_month ¦ quarter ¦ int_timestamp ¦ offset ¦ offset_hours',
  intervalPart:
    'years ¦ months ¦ weeks ¦ remaining_days ¦ hours ¦ minutes ¦ remaining_seconds ¦ microseconds ¦ invert ¦ in_months() ¦ in_weeks() ¦ in_days() ¦ in_hours() ¦ in_seconds() ¦ total_days()',
  question: 'dst ¦ utc ¦ leap_year ¦ long_year',
  dateSpelling:
    '%Y-%m-%d ¦ %Y/%m/%d ¦ %d/%m/%Y ¦ %m/%d/%Y ¦ %d.%m.%Y ¦ %Y%m%d ¦ %d %b %Y ¦ %B %d, %Y ¦ %a, %d %b %Y ¦ %d-%b-%Y ¦ %A %B %-dth %Y ¦ %Y %b %d',
  clockSpelling: ' ¦ T%H:%M:%S ¦ T%H%M%S ¦ , %H:%M ¦ , %H:%M:%S.%f ¦ , %-I:%M %p ¦ , at %-I%P',
  loopPart:
    "index ¦ revindex0 ¦ first ¦ last ¦ length ¦ previtem|default('-') ¦ nextitem is defined ¦ cycle('o', 'e') ¦ changed(1)",
  trim: ' ¦ ¦ ¦ - ¦ +',
  dash: ' ¦ ¦ -',
};

const split = (productions) => productions.split(/[¦\n]/).map((production) => production.trim());

export const EXPRESSIONS = Object.fromEntries(
  Object.entries(RULES).map(([kind, productions]) => [kind, split(productions).filter(Boolean)]),
);
export const FRAGMENTS = {
  ...Object.fromEntries(Object.entries(PIECES).map(([kind, productions]) => [kind, split(productions)])),
  gap: ['', '', ' ', '\n', '\n  ', ' \n\t\n', '\r\n'],
};
