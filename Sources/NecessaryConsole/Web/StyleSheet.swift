/// The one style sheet, which the content security policy names by its digest. No element has a style of its own.
let styleSheet: HTML = """
    :root { --ink: #1b2330; --soft: #545f6f; --line: #d9dee6; --blue: #1a55b0; --red: #a3260f; --green: #17603a }
    * { box-sizing: border-box }
    body { margin: 0; font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: #f5f6f8 }
    a { color: var(--blue) }
    :focus-visible { outline: 3px solid #d97a00; outline-offset: 2px }
    .skip { position: absolute; top: -4rem; padding: .5rem; background: #fff }
    .skip:focus { top: 0 }
    .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }

    header { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; align-items: center; padding: .55rem 1.25rem;
      color: #fff; background: var(--ink) }
    header nav { display: flex; flex-wrap: wrap; gap: .2rem }
    header nav a { padding: .35rem .65rem; color: #fff; text-decoration: none; border-radius: 5px }
    header nav a[aria-current] { font-weight: 600; background: #3a465b; text-decoration: underline }
    header form { display: flex; flex: 1 1 20rem; gap: .4rem; max-width: 34rem }
    header input { flex: 1; min-width: 0 }
    .who { margin: 0 0 0 auto; overflow-wrap: anywhere }
    .who span { color: #c3cbd8 }

    main { max-width: 76rem; margin: 0 auto; padding: 1rem 1.25rem 3rem; overflow-wrap: break-word }
    h1 { margin: .3rem 0 .6rem; font-size: 1.45rem; line-height: 1.25; overflow-wrap: anywhere }
    h2 { margin: 0 0 .5rem; font-size: 1.1rem }
    p, ul { margin: .45rem 0 }
    section, .card { min-width: 0; margin: 0 0 1rem; padding: .9rem 1rem; background: #fff;
      border: 1px solid var(--line); border-radius: 8px }
    .card { max-width: 46rem }
    .columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0 1rem }
    .lead { font-size: 1.12rem }
    .code { font-size: 2.2rem; font-weight: 600; letter-spacing: .12em }
    .note { color: var(--soft); font-size: .92em }
    .id, code { overflow-wrap: anywhere }
    code, pre { font-size: .88em }
    pre { white-space: pre-wrap; overflow-wrap: anywhere }
    time { white-space: nowrap }
    .notice { margin: .3rem 0 1rem; padding: .65rem .9rem; border: 1px solid; border-left-width: 6px; border-radius: 6px }
    .badge { display: inline-block; margin: 1px 3px 1px 0; padding: 0 .45rem; font-size: .85rem; white-space: nowrap;
      border: 1px solid; border-radius: 1rem }
    .plain { color: #3c4656; background: #eef1f5 }
    .good { color: var(--green); background: #e9f6ee }
    .warn { color: #714600; background: #fff4dc }
    .bad { color: var(--red); background: #fdece8 }

    table { width: 100%; border-collapse: collapse }
    th, td { padding: .42rem .8rem .42rem 0; text-align: left; vertical-align: top; border-top: 1px solid var(--line) }
    th { color: var(--soft); font-size: .85rem; font-weight: 600; border-top: 0 }
    td { overflow-wrap: anywhere }
    .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
    .short { white-space: nowrap }
    .name { min-width: 10rem }
    .phrase { min-width: 14rem }
    dl { display: grid; grid-template-columns: minmax(6rem, max-content) minmax(0, 1fr); gap: .25rem 1.2rem; margin: 0 }
    dt { color: var(--soft) }
    dd { margin: 0; overflow-wrap: anywhere }

    input, select, button, .button { max-width: 100%; padding: .35rem .6rem; font: inherit; color: var(--ink);
      background: #fff; border: 1px solid #7c8696; border-radius: 5px }
    button, .button { display: inline-block; text-decoration: none; cursor: pointer }
    button:hover, .button:hover { background: #eef1f5 }
    button.main, .button.main { color: #fff; background: var(--blue); border-color: var(--blue) }
    .grave { color: var(--red); border-color: var(--red) }
    .row { display: flex; flex-wrap: wrap; gap: .45rem; align-items: end; margin: .6rem 0 }
    .row > a:not(.button) { padding: .35rem .3rem }
    td .row { margin: 0 }
    td .button { padding: .15rem .5rem; white-space: nowrap }
    label, legend { display: block; font-weight: 600 }
    .row label { font-size: .85rem; color: var(--soft) }
    .row label input, .row label select { display: block; height: 2.2rem; font-weight: 400 }
    .field { margin: .7rem 0 }
    .field input[type=text] { width: 100% }
    .choice { margin: .35rem 0; font-weight: 400 }
    fieldset { min-width: 0; margin: .7rem 0; padding: 0; border: 0 }

    svg { display: block; max-width: 100%; height: auto }
    svg text { font-size: 11px; fill: #39434f }
    .large svg { width: 100%; max-width: 38rem }
    .wide { overflow-x: auto }
    .wide svg { min-width: 40rem }
    .stopped { fill: var(--blue) }
    .observed { fill: #fff; stroke: var(--blue) }
    .axis { stroke: #9aa3b1 }
    .other { fill: #fff; stroke: var(--blue); stroke-width: .8 }
    .fraud { fill: var(--red) }
    .limit { stroke: var(--ink); stroke-width: .8 }
    .measures svg text { font-size: 7px }
    .link { stroke: #39434f; fill: none }
    path.lead { stroke: #6d7786; stroke-dasharray: 4 3; fill: none }
    .ended { stroke-dasharray: 1 4 }
    .node { fill: #eef2f7; stroke: #7f9cc0 }

    @media (max-width: 46rem) {
      header, main { padding-inline: .7rem }
      .who { margin: 0 }
      section, .card { padding: .7rem }
      thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
      table, tbody, tr, td { display: block }
      tr { padding: .5rem 0; border-top: 1px solid var(--line) }
      td, td.number, td.short { padding: .1rem 0; text-align: left; white-space: normal; border: 0 }
      td:empty { display: none }
      td[data-label]::before { content: attr(data-label) ": "; color: var(--soft) }
      dl { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) }
    }
    """
