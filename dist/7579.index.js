export const id=7579,ids=[7579],modules={73664:((e,t,n)=>{n.d(t,{R0:()=>i,RO:()=>r,eL:()=>roleCommand,jw:()=>a});let r=[`claude`,`codex`,`gemini`,`copilot`],i=`claude-action`,a={claude:{label:`Claude Code`,secret:`ANTHROPIC_API_KEY`,command:`claude --print --no-session-persistence --permission-mode acceptEdits`,implementFlags:`--allowedTools Bash`,reviewFlags:`--restricted --safe-mode --strict-mcp-config --tools Read,Glob,Grep,Write,Bash --allowedTools 'Bash(git diff *)' 'Bash(git log *)' 'Bash(git show *)'`,folderFlag:`--add-dir`,settings:[],litter:[`.claude/settings.local.json`,`.claude/worktrees/`,`CLAUDE.local.md`],signs:[`CLAUDE.md`,`.claude`],install:`npm install --global @anthropic-ai/claude-code@2.1.358`},codex:{label:`Codex`,secret:`CODEX_API_KEY`,command:`codex exec --ephemeral --sandbox workspace-write`,reviewFlags:`--ignore-rules`,folderFlag:`--add-dir`,settings:[`**/AGENTS.md`,`**/AGENTS.override.md`,`**/.codex/**`,`**/.agents/**`],litter:[`.codex`],signs:[`.codex`],install:`npm install --global @openai/codex@0.177.4
# The sandbox needs user namespaces, which Ubuntu restricts.
if [ "$RUNNER_ENVIRONMENT $RUNNER_OS" = "github-hosted Linux" ]; then
  sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0
fi`},gemini:{label:`Gemini CLI`,secret:`GEMINI_API_KEY`,command:`gemini --skip-trust --approval-mode yolo`,folderFlag:`--include-directories`,settings:[`**/GEMINI.md`,`.gemini/**`,`.agents/**`,`.geminiignore`,`.env`],litter:[`.gemini/tmp/`],signs:[`GEMINI.md`,`.gemini`],install:`npm install --global @google/gemini-cli@0.72.0`},copilot:{label:`Copilot CLI`,secret:`COPILOT_GITHUB_TOKEN`,command:`copilot --allow-all-tools --no-ask-user --no-auto-update --disable-builtin-mcps`,reviewFlags:`--no-custom-instructions`,folderFlag:`--add-dir`,settings:[],litter:[`copilot-session-*.md`],signs:[`.github/copilot-instructions.md`],install:`npm install --global @github/copilot@1.0.102`}};function roleCommand(e,t,n){return[e.command,t===`implement`?e.implementFlags:e.reviewFlags,n&&`--model '${n}'`,`${e.folderFlag} "$(dirname "$UNSNAG_RESULT_FILE")"`,`< "$UNSNAG_PROMPT_FILE"`].filter(Boolean).join(` `)}}),45949:((e,t,n)=>{n.d(t,{z:()=>changesFor,Z:()=>readInstallation});var r=n(73024),i=n(76760),a=n(39060),o=n(77598),s=n(51455),c=n(85972),l=n(14100),u=n(13361);let d=[`LICENSE`,`action.yml`,`actions`,`dist`,`schemas`],f=`COPIED`,p={".gitignore":`# The actions need dist/, which many projects ignore.
!*
`,".gitattributes":`* -text -filter linguist-generated linguist-vendored
dist/** -diff
`};async function readFiles(e,t){let n=new Map,r=[...t];for(let t of r){let o=await(0,a.AG)((0,s.stat)((0,i.join)(e,t)));if(o?.isFile()&&n.set(t,await(0,s.readFile)((0,i.join)(e,t))),!o?.isDirectory())continue;let c=(await(0,s.readdir)((0,i.join)(e,t))).filter(e=>!e.startsWith(`.`));r.push(...c.sort().map(e=>`${t}/${e}`))}return n}function checksum(e){let t=(0,o.createHash)(`sha256`);for(let[n,r]of e)t.update(`${n}\0`).update(r);return t.digest(`hex`).slice(0,12)}async function installedFiles(){let e=(0,i.dirname)((0,i.dirname)(await(0,s.realpath)(process.argv[1]??``))),t=await readFiles(e,d);if(t.has(`action.yml`)&&t.has(`dist/index.js`))return t;throw new c.oE(`${e} holds no action.yml and dist/ to copy. Install unsnag again, or pass --uses.`)}async function actionsCopy(e){let t=(0,i.join)(e,u.nX),n=await installedFiles(),r=await readFiles(t,d),[,o=``,c]=(await(0,a.AG)((0,s.readFile)((0,i.join)(t,f),`utf8`)))?.trim().split(` `)??[],stateOf=()=>{if(r.size===0)return`missing`;if(checksum(r)===checksum(n))return`current`;let e=o.localeCompare(l.x,`en`,{numeric:!0})>0,t=[...r].every(([e,t])=>n.get(e)?.equals(t));return!e&&(t||c===checksum(r))?`outdated`:`edited`},m=[...[...r.keys()].filter(e=>!n.has(e)).map(e=>[e,null]),...Object.entries(p),...n,[f,`unsnag ${l.x} ${checksum(n)}
`]];return{path:`${u.nX}/`,state:stateOf(),files:m.map(([e,n])=>[(0,i.join)(t,e),n])}}var m=n(71230),h=n(61285);async function readFor(e,t){let n=function workflowFolder(e,t){return t===`github`?`.github/workflows`:[`.forgejo/workflows`,`.gitea/workflows`,`.github/workflows`].find(t=>(0,r.existsSync)((0,i.join)(e,t)))??`.gitea/workflows`}(e,t),o=new Map;for(let t of Object.values(h.v1).flat()){let r=await(0,a.GA)((0,i.join)(e,n,t),`${n}/${t}`);r&&o.set(t,r.text)}let s=new Map([...o].map(([e,t])=>[e,(0,m.UL)(t)])),c=[...s.values()].filter(e=>e!==void 0);return{root:e,host:t,folder:n,workflows:o,jobs:(0,h.a8)(t).filter(e=>h.v1[e].some(e=>s.get(e))),uses:(c.find(({edited:e})=>!e)??c[0])?.uses}}async function readInstallation(e,t){if(t)return readFor(e,t);let n=await readFor(e,`gitea`),a=[`.gitea`,`.forgejo`].some(t=>(0,r.existsSync)((0,i.join)(e,t))),o=[...n.workflows.values()].some(e=>(0,m.UL)(e)?.host===`gitea`);return a||o?n:readFor(e,`github`)}async function changesFor(e,t){let{root:n,host:r,folder:a,workflows:o}=e,s=[...(0,h.L5)({...t,host:r})].map(([e,t])=>({path:`${a}/${e}`,state:function stateOf(e,t){return e===void 0?`missing`:(0,m.DZ)(e)===(0,m.DZ)(t)?`current`:(0,m.UL)(e)?.edited===!1?`outdated`:`edited`}(o.get(e),t),files:[[(0,i.join)(n,a,e),t]]}));return t.uses===u.sF?[...s,await actionsCopy(n)]:s}}),89171:((e,t,n)=>{n.d(t,{n:()=>detectLabels});var r=n(32480);let i={blocked:/^blocked$/,ready:/^(?:ready|available|(?:agent|ai) ready|ready (?:for|to) (?:agents?|dev|development|implement|start|work))$/,started:/^(?:in progress|in review|doing|wip)$/,held:/^(?:hold|on hold|paused)$/};function detectLabels(e,t){let matching=t=>e.filter(e=>i[t].test((e.toLowerCase().match(RegExp(`\\p{L}+`,`gu`))??[]).join(` `).replace(/^(?:status|state|stage|workflow|s) /,``))),n={};for(let i of[`blocked`,`ready`]){let[a]=matching(i);a&&!e.some(e=>(0,r.b)(e,t[i]))&&(n[i]=a)}for(let e of[`started`,`held`]){let i=matching(e).filter(n=>!t[e].some(e=>(0,r.b)(e,n)));i.length>0&&(n[e]=[...t[e],...i])}return n}}),68909:((e,t,n)=>{n.d(t,{A:()=>r});let r={pnpm:{file:`pnpm-lock.yaml`,setup:`pnpm install --frozen-lockfile`,install:`npm install --global pnpm`},yarn:{file:`yarn.lock`,setup:`yarn install --frozen-lockfile`,install:`corepack enable yarn`},bun:{file:`bun.lock`,setup:`bun install --frozen-lockfile`,install:`npm install --global bun`},npm:{file:`package-lock.json`,setup:`npm ci`},uv:{file:`uv.lock`,setup:`uv sync --locked`,install:`pipx install uv`},poetry:{file:`poetry.lock`,setup:`poetry install`,install:`pipx install poetry`},cargo:{file:`Cargo.lock`,setup:`cargo fetch --locked`},go:{file:`go.mod`,setup:`go mod download`},composer:{file:`composer.lock`,setup:`composer install --no-interaction`}}}),7352:((e,t,n)=>{n.d(t,{F:()=>survey});var r=n(76760),i=n(39030),a=n(85972),o=n(39060),s=n(17580),c=n(34326),l=n(2586),u=n(45949);async function readForge(e,t){if(`token`in e&&!e.token){let t=e.kind===`gitea`?`Set GITEA_TOKEN`:`Run "gh auth login" or set GITHUB_TOKEN`;return{ok:!1,reason:`forbidden`,message:`There is no token for ${e.serverUrl}. ${t}.`}}let n=await(0,l.openRepository)(e,t),r=await n.labels();return r.ok?{ok:!0,value:{location:e,repository:n,labels:r.value}}:r}async function survey(e,t){let n=(await(0,s.findCheckout)(t.cwd))?.root;if(!n)throw new a.dz(`${t.cwd} is not in a git repository. Run "git init", or go to a clone.`);let l=await(0,c.x)(e,t).catch(t=>{if(t instanceof a.dz&&!e.apiUrl)return t;throw t}),d=!(l instanceof a.dz),f=d?l.kind:e.forge;return{installation:await(0,u.Z)(n,f===`local`?void 0:f),configFile:await(0,o.GA)((0,r.join)(n,i.tF),i.tF),forge:d?await readForge(l,t):{ok:!1,reason:`missing`,message:l.message}}}}),13361:((e,t,n)=>{n.d(t,{SS:()=>setActionSource,nX:()=>o,sF:()=>a});var r=n(38815),i=n(11832);let a=`copy`,o=`.github/unsnag`;function fetchCopy(e,t){let n=(0,i.B_)(t),a=n.findIndex(e=>(0,i.Ug)(e)!==void 0);if(a<0||n.slice(0,a).some(e=>(0,i.MZ)(e).startsWith(`actions/checkout@`)))return;let s={"sparse-checkout":o,"persist-credentials":!1};n.splice(a,0,(0,i.Ny)(e,{name:`Fetch unsnag`,uses:`actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1`,with:s},`v7.0.1`));let c=t.get(`permissions`)??e.get(`permissions`);(0,r.isMap)(c)&&!c.has(`contents`)&&c.set(`contents`,`read`)}function setActionSource(e,t){for(let n of(0,i.aG)(e)){t===a&&fetchCopy(e,n);for(let e of(0,i.B_)(n)){let n=(0,i.Ug)(e);n!==void 0&&e.set(`uses`,t===a?`./${o}${n}`:t.replace(`@`,`${n}@`))}}}}),11832:((e,t,n)=>{n.d(t,{B_:()=>stepsOf,MZ:()=>usesOf,Ny:()=>pinnedStep,Ug:()=>ownActionPath,aG:()=>jobsOf,dn:()=>expression});var r=n(38815);let i=/^unsnag(\/actions\/[\w-]+)?@local$/;function jobsOf(e){let t=e.get(`jobs`);return(0,r.isMap)(t)?t.items.map(({value:e})=>e).filter(r.isMap):[]}function stepsOf(e){let t=e.get(`steps`);return(0,r.oP)(t)?t.items:[]}function usesOf(e){return String(e.get(`uses`)??``)}function ownActionPath(e){let t=usesOf(e).match(i);return t?t[1]??``:void 0}function expression(e){return`\${{ ${e} }}`}function pinnedStep(e,t,n){let r=e.createNode(t.uses);return r.comment=` ${n}`,e.createNode({...t,uses:r})}}),29512:((e,t,n)=>{n.d(t,{F:()=>installSteps,h:()=>programsOf});var r=n(73664),i=n(68909);function programsOf(e){return[...e.matchAll(/(?:^|[;&|\n])\s*(?:\w+=\S*\s+)*(?:exec\s+)?([\w./-]+)/g)].map(([,e])=>e??``)}function installSteps(e){let t=[...e.implementation_roles,e.reviewer_role??``],n=[e.setup,...t.map(t=>e.roles[t]?.run)],a=new Set(n.flatMap(e=>programsOf(e??``)));return Object.entries({...i.A,...r.jw}).flatMap(([e,{install:t}])=>{if(!t||!a.has(e))return[];let n=e===`yarn`?t:`if ! command -v ${e}; then
${t.replace(/^/gm,`  `)}
fi
`;return[{name:`Install ${e}`,run:n}]})}}),26820:((e,t,n)=>{n.d(t,{Fj:()=>secretsOf,Q0:()=>declareSecrets,c6:()=>acceptRepositorySecrets,ht:()=>variablesOf,oo:()=>exposeSecrets,zz:()=>passSecrets});var r=n(38815),i=n(11832);let a=/^(?:GITHUB_\w+|RUNNER_\w+|CI|HOME|PATH)$/i;function variablesOf(e){return[...new Set([...Object.values(e.roles).flatMap(({env:e})=>e),...e.gate_env])]}function secretsOf(e){let t=variablesOf(e).filter(e=>!a.test(e));return[...new Set(t.map(e=>e.toUpperCase()))]}function setUnder(e,t,n,r){r.length>0&&!t.get(n)&&t.set(n,e.createNode({}));for(let[i,a]of r)t.setIn([n,i],e.createNode(a))}function declareSecrets(e,t,n){setUnder(e,t,`secrets`,secretsOf(n).map(e=>[e,{required:!1}]))}function passSecrets(e,t,n){setUnder(e,t,`secrets`,secretsOf(n).map(e=>[e,(0,i.dn)(`secrets.${e}`)]))}function exposeSecrets(e,t,n){setUnder(e,t,`env`,n.flatMap(e=>e===`GITHUB_TOKEN`?[[e,(0,i.dn)(`github.token`)]]:a.test(e)?[]:[[e,(0,i.dn)(`secrets.${e.toUpperCase()}`)]]))}function acceptRepositorySecrets(e){for(let t of(0,i.B_)(e))(0,r.YR)(t,{Scalar(e,t){/\{\{ secrets\./.test(String(t.value))&&(t.comment=` zizmor: ignore[secrets-outside-env]`)}})}}),71230:((e,t,n)=>{n.d(t,{DZ:()=>tidy,UL:()=>readStamp,py:()=>stamped});var r=n(77598);let i=/^# unsnag init: (\S+) (\S+) ([0-9a-f]{12})\n/;function tidy(e){return e.replace(/[^\S\n]+$/gm,``).trim()}function checksum(e){return(0,r.createHash)(`sha256`).update(tidy(e)).digest(`hex`).slice(0,12)}function stamped(e,t,n){let r=`# "unsnag init" keeps this file up to date until you edit it.
${e}`;return`# unsnag init: ${t} ${n} ${checksum(r)}
${r}`}function readStamp(e){let t=tidy(e),[n,r=``,a=``,o]=t.match(i)??[];if(n!==void 0)return{host:r,uses:a,edited:checksum(t.slice(n.length))!==o}}}),61285:((e,t,n)=>{n.d(t,{v1:()=>h,a8:()=>jobsOn,L5:()=>renderWorkflows});var r=n(38815);let i={"gitea/unsnag-reap.yml":`# For Gitea and Forgejo. The runner must know \`node24\` actions; the image needs Node 24 or newer, and git.
name: unsnag reap

on:
  schedule:
    - cron: "43 * * * *"
  workflow_dispatch:
    inputs:
      reset:
        description: Allow new runs again after three in a row died
        type: boolean
        default: false

permissions: {}

jobs:
  reap:
    name: Reap
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: unsnag-reap
    permissions:
      contents: write # journals and merged branches
      issues: write # claims
      pull-requests: write # a pull request that a crash left unopened
    steps:
      - name: Reap
        uses: unsnag@local
        with:
          command: reap
          reset: \${{ github.event.inputs.reset }}
`,"gitea/unsnag-unblock.yml":`# For Gitea and Forgejo. The runner must know \`node24\` actions; the image needs Node 24 or newer.
name: unsnag unblock

on:
  # A merge that closes an issue arrives here too. Gitea before 1.26 ignores \`concurrency\`, so a
  # \`pull_request\` trigger would start a second run beside it.
  issues:
    types: [closed, reopened]
  schedule:
    - cron: "7,22,37,52 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  unblock:
    name: Unblock
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: unsnag-unblock
    permissions:
      contents: read # the config file
      issues: write # labels and comments
      pull-requests: read # pull requests as blockers
    steps:
      # The root action needs no other action, so nothing is fetched from github.com for it.
      - name: Unblock
        uses: unsnag@local
        with:
          command: \${{ github.event_name == 'issues' && 'forward-unblock' || 'resolve-blocked' }}
`,"unsnag-attention.yml":`name: unsnag attention

on:
  # Each run bills a minute: once every working morning is about 22 a month.
  schedule:
    - cron: '43 6 * * 1-5'
  workflow_dispatch:

permissions: {}

jobs:
  attention:
    name: Explain what is stuck
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # One run at a time, since each continues the history that the one before it saved.
    concurrency:
      group: unsnag-attention
    permissions:
      contents: read # the config file and delivery journals
      issues: read # the issue graph
      pull-requests: read # pull requests as blockers, and the head of a delivery's
    steps:
      - name: Report
        uses: unsnag/actions/attention@local
        with:
          fail-on: never # "violated" or "any" makes findings fail the run
`,"unsnag-deliver.yml":`name: unsnag deliver

run-name: >-
  \${{ inputs.operation == 'wave' && format('{0} \u00B7 wave {1}', inputs.run, inputs.wave) ||
  format('{0} \u00B7 {1}', inputs.run || inputs.graph || 'unsnag', inputs.operation == 'start' && 'wave 1' || inputs.operation) }}

on:
  workflow_dispatch:
    inputs:
      operation:
        description: Preview first, then start with the hash it shows
        type: choice
        default: preview
        options: [preview, start, status, resume, resolve, skip, retry-gate, abort, health, wave]
      graph:
        description: 'preview: a graph or plan file, or an epic such as #120. Empty for .context/issues/graph.json'
      hash:
        description: 'start: the hash from the preview'
      testing:
        description: 'preview of a plan or epic: the gate, such as npm test. resolve: a new gate'
      run:
        description: The run or its graph id, when several are active. For start, only a name to show
      task:
        description: 'resolve, skip, retry-gate: the task, when several are blocked'
      guidance:
        description: 'resolve: your answer or advice'
      reload-config:
        description: 'resume: take up changes to the config'
        type: boolean
        default: false
      repair:
        description: 'health: also fix what the reviewer picks'
        type: boolean
        default: false
      wave:
        description: Leave empty. A run numbers its own waves

permissions: {}

# No concurrency group: waves overlap, and the journal decides who does what.
jobs:
  plan:
    name: Plan
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: write # dispatch and cancel waves, read artifacts
      checks: read # failed checks, for health
      contents: write # the journal and the integration branch
      issues: write # the tracking issue
      pull-requests: write # the pull request
      statuses: read # failed checks, for health
    outputs:
      run: \${{ steps.plan.outputs.run }}
      matrix: \${{ steps.plan.outputs.matrix }}
      count: \${{ steps.plan.outputs.count }}
    steps:
      - name: Plan
        id: plan
        uses: unsnag/actions/dag-wave@local
        with:
          operation: \${{ inputs.operation }}
          graph: \${{ inputs.graph }}
          hash: \${{ inputs.hash }}
          testing: \${{ inputs.testing }}
          run: \${{ inputs.run }}
          task: \${{ inputs.task }}
          guidance: \${{ inputs.guidance }}
          reload-config: \${{ inputs.reload-config }}
          repair: \${{ inputs.repair }}
          pull-request-token: \${{ secrets.UNSNAG_PULL_REQUEST_TOKEN }}

  task:
    name: Task
    needs: plan
    if: needs.plan.outputs.count > 0
    strategy:
      fail-fast: false
      matrix:
        leg: \${{ fromJSON(needs.plan.outputs.matrix) }}
    # For the land job. The work job gives up all but reading.
    permissions:
      actions: write # dispatch the next wave, read artifacts
      contents: write # the journal and the integration branch
      issues: write # the tracking issue
      pull-requests: write # the pull request
    uses: ./.github/workflows/unsnag-task.yml
    with:
      run-id: \${{ needs.plan.outputs.run }}
      task-id: \${{ matrix.leg.task }}
      attempt: \${{ matrix.leg.attempt }}
      job: \${{ matrix.leg.job }}
    secrets:
      UNSNAG_PULL_REQUEST_TOKEN: \${{ secrets.UNSNAG_PULL_REQUEST_TOKEN }}
`,"unsnag-reap.yml":`name: unsnag reap

on:
  pull_request:
    types: [closed]
  # Land jobs deal with most failures at once, so the schedule is only for lost dispatches and lost runners.
  schedule:
    - cron: '41 */3 * * *'
  workflow_dispatch:
    inputs:
      reset:
        description: Allow new runs again after three in a row died
        type: boolean
        default: false

permissions: {}

jobs:
  reap:
    name: Reap
    # Other pull requests start no runner, and so bill nothing.
    if: >-
      github.event_name != 'pull_request' ||
      (startsWith(github.event.pull_request.head.ref, 'unsnag/') && github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: write # dispatch and cancel waves, read artifacts
      contents: write # journals and integration branches
      issues: write # tracking issues and claimed issues
      pull-requests: write # a pull request that a crash left unopened
    steps:
      - name: Reap
        uses: unsnag/actions/reap@local
        with:
          reset: \${{ inputs.reset }}
          pull-request-token: \${{ secrets.UNSNAG_PULL_REQUEST_TOKEN }}
`,"unsnag-task.yml":`name: unsnag task

on:
  workflow_call:
    inputs:
      run-id:
        type: string
        required: true
      task-id:
        type: string
        required: true
      attempt:
        type: number
        required: true
      job:
        type: string
        required: true
    secrets:
      UNSNAG_PULL_REQUEST_TOKEN:
        required: false

permissions: {}

jobs:
  # Runs agents and gates, so it can write nothing. Add the steps that install your tools before unsnag's.
  work:
    name: Work
    runs-on: ubuntu-latest
    timeout-minutes: 360
    cache-mode: read
    permissions:
      contents: read
    outputs:
      artifact-id: \${{ steps.task.outputs.artifact-id || steps.check.outputs.artifact-id }}
      artifact-digest: \${{ steps.task.outputs.artifact-digest || steps.check.outputs.artifact-digest }}
    steps:
      - name: Implement, gate and review
        id: task
        if: inputs.job != 'check'
        uses: unsnag/actions/run-task@local
        with:
          run: \${{ inputs.run-id }}
          task: \${{ inputs.task-id }}
          attempt: \${{ inputs.attempt }}
      - name: Check the whole delivery
        id: check
        if: inputs.job == 'check'
        uses: unsnag/actions/final-check@local
        with:
          run: \${{ inputs.run-id }}
          attempt: \${{ inputs.attempt }}

  # Can write, so it runs none of the repository's code. It runs after a cancel too, to keep what was done.
  land:
    name: Land
    needs: work
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: write # dispatch the next wave, read artifacts
      contents: write # the journal and the integration branch
      issues: write # the tracking issue
      pull-requests: write # the pull request
    steps:
      - name: Land
        uses: unsnag/actions/dag-wave@local
        with:
          operation: land
          run: \${{ inputs.run-id }}
          task: \${{ inputs.task-id }}
          attempt: \${{ inputs.attempt }}
          artifact-id: \${{ needs.work.outputs.artifact-id }}
          artifact-digest: \${{ needs.work.outputs.artifact-digest }}
          work-result: \${{ needs.work.result }}
          pull-request-token: \${{ secrets.UNSNAG_PULL_REQUEST_TOKEN }}
`,"unsnag-unblock.yml":`name: unsnag unblock

on:
  issues:
    types: [closed, reopened]
  pull_request:
    types: [closed]
  # Each run bills a minute, so edits, new links and lost events are left to an hourly scan.
  schedule:
    - cron: '17 * * * *'
  workflow_dispatch:

permissions: {}

jobs:
  unblock:
    name: Unblock
    # A fork's token cannot write, and a pull request that was not merged releases nothing. The scan covers both.
    if: >-
      github.event_name != 'pull_request' ||
      (github.event.pull_request.merged && github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # One run at a time. A waiting run may be dropped for a newer one, which reads the same changes.
    concurrency:
      group: unsnag-unblock
    permissions:
      contents: read # the config file
      issues: write # labels and comments
      pull-requests: read # pull requests as blockers
    steps:
      - name: Scan
        if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
        uses: unsnag/actions/resolve-blocked@local
      - name: Follow the event
        if: github.event_name != 'schedule' && github.event_name != 'workflow_dispatch'
        uses: unsnag/actions/forward-unblock@local
`};var a=n(13361),o=n(11832),s=n(29512);let c=[`opened`,`edited`,`synchronize`,`reopened`,`closed`];var l=n(26820),u=n(71230),d=n(68497);let f=[`ANTHROPIC_API_KEY`,`CLAUDE_CODE_OAUTH_TOKEN`];function withStepRoles(e,t,n){let r=Object.entries(n.roles).filter(([,{run:e}])=>e===void 0).map(([e,t],n)=>({...t,id:n===0?`implement`:`implement-${n+1}`,isWanted:`steps.prepare.outputs.role == '${e.replaceAll(`'`,`''`)}'`}));if(r.length===0)return[t];let i=t.clone();i.set(`name`,`Prepare`),i.set(`id`,`prepare`),i.setIn([`with`,`phase`],`prepare`);let a=r.map(({id:e,isWanted:t})=>`${t} && steps.${e}.outcome`);return t.set(`name`,`Commit, gate and review`),t.set(`if`,`always() && steps.prepare.outcome == 'success'`),t.setIn([`with`,`phase`],`finish`),t.setIn([`with`,`step-outcome`],(0,o.dn)([...a,`'skipped'`].join(` || `))),[i,...r.map(t=>function implementingStep(e,t,n){let r=t.env.filter(e=>f.includes(e)),i={name:`Implement`,id:t.id,if:t.isWanted,"continue-on-error":!0,"timeout-minutes":Math.ceil((t.timeout_ms??n.role_timeout_ms)/d.pY),uses:`anthropics/claude-code-action@24dcd50c0568f0fc9e9211213a4fd2d9eb15c4e0`,with:{...Object.fromEntries(r.map(e=>[e.toLowerCase(),(0,o.dn)(`secrets.${e}`)])),github_token:(0,o.dn)(`github.token`),allowed_bots:`github-actions`,prompt:`Read ${(0,o.dn)(`steps.prepare.outputs.prompt-file`)} and do what it says.`,claude_args:`--allowedTools Bash,Read,Edit,Write,Glob,Grep${t.model?` --model '${t.model}'`:``}`}},a=(0,o.Ny)(e,i,`v1.0.200`),s=t.env.filter(e=>!r.includes(e));return(0,l.oo)(e,a,s),a}(e,t,n)),t]}let p=`unsnag-task.yml`,m=`/actions/run-task`,h={unblock:[`unsnag-unblock.yml`],deliver:[`unsnag-deliver.yml`,p,`unsnag-reap.yml`],attention:[`unsnag-attention.yml`]};function templateOf(e,t){return i[e===`gitea`?`gitea/${t}`:t]}function jobsOn(e){return Object.keys(h).filter(t=>h[t].some(t=>templateOf(e,t)))}function equipWorkJob(e,t,n){let r=(0,o.B_)(t),i=r.filter(e=>[m,`/actions/final-check`].includes((0,o.Ug)(e)??``));for(let[t,a]of i.entries()){(0,l.oo)(e,a,(0,l.ht)(n));let i=t===0?(0,s.F)(n).map(t=>e.createNode(t)):[],c=(0,o.Ug)(a)===m?withStepRoles(e,a,n):[a];r.splice(r.indexOf(a),1,...i,...c)}}function render(e,t,{host:n,uses:i,config:s}){let d=(0,r.parseDocument)(t),f=d.getIn([`on`,`workflow_call`]);(0,r.isMap)(f)&&(0,l.Q0)(d,f,s);for(let e of(0,o.aG)(d))(0,o.MZ)(e).endsWith(p)&&(0,l.zz)(d,e,s),equipWorkJob(d,e,s),(0,l.c6)(e);return s.pull_requests&&h.unblock.includes(e)&&function watchPullRequests(e){let t=e.hasIn([`on`,`pull_request`]);t&&e.setIn([`on`,`pull_request`,`types`],e.createNode(c,{flow:!0}));for(let n of(0,o.aG)(e)){if(n.setIn([`permissions`,`pull-requests`],e.createNode(`write`)),n.setIn([`permissions`,`statuses`],`write`),!t)continue;let r=n.items.find(({key:e})=>String(e)===`if`);r&&(r.key=Object.assign(e.createNode(`if`),{commentBefore:` A fork's token cannot write, so its pull requests are left to the scan.`}),r.value=`github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository`)}}(d),(0,a.SS)(d,i),(0,u.py)(d.toString({lineWidth:0,flowCollectionPadding:!1}),n,i)}function renderWorkflows(e){let t=e.jobs.flatMap(e=>h[e]).flatMap(t=>{let n=templateOf(e.host,t);return n===void 0?[]:[[t,render(t,n,e)]]});return new Map(t)}}),21660:((e,t,n)=>{n.d(t,{Jq:()=>nameSchema,K$:()=>attentionShape,k3:()=>scopeSchema});var r=n(17994);function nameSchema(){return r.YjP().trim().regex(/^[A-Za-z0-9#@][\w.:#@/-]{0,127}$/,`must be up to 128 ASCII letters, digits and _ . : # @ / - with no space, starting with a letter, a digit, # or @.`)}function scopeSchema(){return r.KCZ([r.euz(`*`),nameSchema()],{error:`must be "*" or a name without spaces or wildcards. A name covers all that is under it.`})}function attentionShape(){return{attention:function attentionSchema(){let e=r.Whr().min(0);return r.rej({issues:r.zMY().default(!0).describe(`Whether to read the issue graph.`),deliveries:r.zMY().default(!0).describe(`Whether to read delivery journals.`),role_records:r.g1P(nameSchema(),r.YjP().trim().min(1)).default({}).describe(`Files of role records, by the id that reports show in place of the path.`),grace_minutes:e.default(10).describe(`How long a mismatch is merely unsettled.`),freshness_minutes:e.default(60).describe(`How long a role-record file, or a role's word that it is working or listening, stays fresh.`),acknowledge_minutes:e.default(30).describe(`How long an answer, guidance or dispatch may wait to be received, applied or forwarded.`),stop_minutes:e.default(10).describe(`How long work may go on after a pause, to stop safely.`),follow_up_minutes:e.default(180).describe(`How long owed work may lie untouched, released work stay blocked, or an ended run lack a disposition.`),history_days:r.Whr().min(1).default(30).describe(`How long a finding that no longer shows stays in the history.`)})}().prefault({}).describe("What `attention` reads, and its allowances."),authority:function authoritySchema(){let e=nameSchema(),t=r.rej({person:r.zMY().optional().describe(`Whether the role is a person or a team of people.`),scope:r.YOg(scopeSchema()).optional().describe("What it has authority over, such as `*`, `owner/name` or `parser`."),supervisor:e.optional().describe(`The role that supervises it.`),escalates_to:e.optional().describe(`The role that takes what this one cannot.`),successor:e.optional().describe(`The role that takes over when this one retires.`)});return r.rej({operator:e.default(`operator`).describe(`Who gets the findings that fit no role.`),roles:r.g1P(e,t).default({}).describe(`Who supervises whom. What is set here overrides role records.`)})}().prefault({}).describe("Who gets the findings of `attention`.")}}}),39030:((e,t,n)=>{n.d(t,{tF:()=>f,e8:()=>p,bg:()=>deliveryConfig,ob:()=>hasRoles,o4:()=>parseConfig});var r=n(17994),i=n(690),a=n(85972),o=n(8331),s=n(21660),c=n(5393);function claimsShape(){return{claims:function claimsSchema(){let e=(0,c.Gx)();return r.rej({branch:r.YjP().trim().regex(/^[^\s{}:~^?*[\\]*\{number\}[^\s{}:~^?*[\\]*$/,`must be a branch name with {number} in it, such as agent/{number}.`).describe("The branch that an agent opens its pull request from, with `{number}` for the issue's number."),base:r.YjP().trim().min(1).optional().describe(`The branch that it opens it into. Defaults to the default branch.`),budget_minutes:r.Whr().min(1).max(525600).default(360).describe(`How long a claim may go without a pull request.`),max_attempts:r.Whr().min(1).default(3).describe(`An issue goes on hold when this many claims in a row have run out.`),claimed_label:e.optional().describe("Marks a claimed issue. Defaults to the first of `labels.started`."),review_label:e.optional().describe("Marks an issue with a pull request. Defaults to the second of `labels.started`."),hold_label:e.optional().describe("Marks an issue that was put on hold. Defaults to the last of `labels.held`.")})}().optional().describe(`Turns on the reaping of issues that agents claimed.`)}}var l=n(60688);let u=[[`version`],[`labels`,`keywords`,`abandoned_blockers`,`auto_block`,`pull_requests`,`private_references`,`max_transitions`,`quota_reserve`,`hourly_allowance`,`time_limit_seconds`],[`roles`,`implementation_roles`,`reviewer_role`,`repair_role`,`planner_role`,`setup`,`gate_env`,`protected_paths`,`ignored_paths`,`max_parallel_tasks`,`max_review_rounds`,`required_gate_timeout_ms`,`role_timeout_ms`,`task_timeout_ms`,`waves`,`keep_runs_days`],[`claims`],[`attention`,`authority`]],d=`{"labels":{"blocked":"status:blocked","ready":"status:available","started":["status:in-progress","status:in-review"],"held":["hold","on-hold","status:on-hold"]},"keywords":{"blocked_by":["blocked by","blocked on","blocked until","blocked due to","blocked because of","blocked pending","blocked behind","cannot begin until","cannot start until","can't start until","do not start until","don't start until","do not merge until","don't merge until","depends on","depends upon","dependent on","dependent upon","waiting on","blocking issues","blocked","blocker","blockers","dependency","dependencies","deps"],"needs":["needs","requires","need","depends","depend on","depending on","relies on","gated on","gated by","stacked on","prerequisite","prerequisites","pre-requisite","prereq","prereqs","waiting for","waits on","waits for","wait for","on hold until","start after","be started after","be done after","merge after","be merged after","land after","require","assumes","dependant on","contingent on","conditional on","gated behind","stuck behind","held up by","precondition","preconditions","predecessor","predecessors","definition of ready"],"blocks":["blocks","blocking","unblocks","blocker for","prerequisite for","dependency of","required by","needed by","blocked issues","dependents","downstream dependencies"]},"abandoned_blockers":"block","auto_block":false,"pull_requests":false,"private_references":[],"max_transitions":50,"quota_reserve":200,"hourly_allowance":500,"time_limit_seconds":240,"roles":{},"implementation_roles":[],"gate_env":[],"protected_paths":[],"ignored_paths":[],"max_parallel_tasks":5,"max_review_rounds":5,"required_gate_timeout_ms":1800000,"role_timeout_ms":3600000,"task_timeout_ms":21000000,"waves":"overlap","keep_runs_days":90,"attention":{"issues":true,"deliveries":true,"role_records":{},"grace_minutes":10,"freshness_minutes":60,"acknowledge_minutes":30,"stop_minutes":10,"follow_up_minutes":180,"history_days":30},"authority":{"operator":"operator","roles":{}}}`,f=`.github/unsnag.yml`,p=1,versionShape=()=>({version:r.euz(1).optional().describe(`The format of this file.`)}),m=[versionShape,c.k2,l.Kf,claimsShape,s.K$],h=r.RZV(()=>r.rej({...versionShape(),...(0,c.k2)(),...(0,l.Kf)(),...claimsShape(),...(0,s.K$)()}));async function parseConfig(e){if(!e)return JSON.parse(d);if(e.text.length>262144)throw new a.dz(`${e.name} is larger than the limit of 256 KiB.`);let t=await(0,i.hN)(e)??{},n=(0,i.E4)(t);if(n>1)throw new a.dz(`${e.name} has format version ${n}. Upgrade unsnag to read it.`);return(0,i.fj)(e,function schemaFor(e){let t=new Set(Object.keys(e).map(e=>u.findIndex(t=>t.includes(e))));if(t.has(-1))return h;let n=m.filter((e,n)=>t.has(n)).map(e=>e());return r.rej(Object.assign({},...n)).transform(e=>({...JSON.parse(d),...e}))}(t),t,l.wK)}function hasRoles(e){return e.implementation_roles.length>0}function deliveryConfig(e){if(!hasRoles(e))throw new a.dz(`A delivery needs roles, implementation_roles, reviewer_role and repair_role in ${f}. Run "unsnag init" to write them.`);return l.E3.parse(e,o.ET)}}),60688:((e,t,n)=>{n.d(t,{E3:()=>c,Kf:()=>deliveryShape,Ub:()=>s,wK:()=>l});var r=n(17994),i=n(68497),a=n(8331),o=n(16404);function nameSchema(){return r.YjP().trim().min(1)}let s=/^\w[\w.:/@[\]-]*$/;function deliveryShape(){let e=nameSchema(),t=(0,a.q$)(e),n=r.Whr().min(1),o=n.max(0x7fffffff),c=r.YOg(r.YjP().trim().regex(/^[A-Za-z_]\w*$/,`must be the name of an environment variable, without a value.`)),l=r.rej({run:t.optional().describe("The shell command. Leave it out for a role that is a `uses:` step."),model:e.regex(s,`must be the name of a model.`).optional().describe("For a role without `run`: the model that `init` gives its step. A command names its own."),env:c.default([]).describe(`The variables the role may see. Their values are treated as secrets.`),timeout_ms:o.optional().describe("Overrides `role_timeout_ms` for this role.")});return{roles:r.g1P(e,l).default({}).describe(`The commands that implement, review and plan, by name.`),implementation_roles:r.YOg(e).default([]).describe("The roles that a task's `profile` may name."),reviewer_role:e.optional().describe(`Reviews each task and the final result.`),repair_role:e.optional().describe(`Repairs a failed final check and conflicts with the base branch.`),planner_role:e.optional().describe("Drafts graphs for `unsnag plan`. Defaults to the first implementation role."),setup:t.optional().describe("Runs in each work tree before anything else, such as `npm ci`."),gate_env:c.default([]).describe("The variables that `setup` and gates may see."),protected_paths:r.YOg(e).default([]).describe(`More globs that no task may change.`),ignored_paths:r.YOg(e).default([]).describe("Patterns, as in `.gitignore`, for new files to leave out of commits."),max_parallel_tasks:n.default(5).describe(`How many tasks of one run work at once.`),max_review_rounds:n.default(5).describe(`How often a task is implemented, gated and reviewed before it blocks.`),required_gate_timeout_ms:o.default(30*i.pY).describe("How long `setup` or a gate may run."),role_timeout_ms:o.default(i.dp).describe(`How long one call of a role may run.`),task_timeout_ms:o.default(350*i.pY).describe("How long one attempt at a task may run. Keep it below the work job's `timeout-minutes`."),waves:(0,a.Vm)([`overlap`,`barrier`]).default(`overlap`).describe(`Whether a task waits for its whole wave to land.`),keep_runs_days:n.min(31).default(90).describe(`How long the record of an ended run is kept.`)}}let c=(0,a.Ax)(()=>({...deliveryShape(),reviewer_role:nameSchema(),repair_role:nameSchema()})),l={salvage:(0,a.Ax)(()=>{let e=nameSchema();return{roles:r.g1P(e,r.Ikc({run:r.L5J().optional(),model:r.L5J().optional()}).catch({run:!0})).catch({}),implementation_roles:r.YOg(e.catch(``)).optional().catch([``]),reviewer_role:e.optional().catch(``),repair_role:e.optional().catch(``),planner_role:e.optional().catch(``)}}),problems:function roleProblems(e){let t=[],n=Object.keys(e.roles),requireRole=(e,r)=>{r&&!n.includes(r)&&t.push({path:e,message:`names "${r}", which is not under roles.${(0,o.au)(r,n)}`})};for(let[t,n]of(e.implementation_roles??[]).entries())requireRole([`implementation_roles`,t],n);for(let t of[`reviewer_role`,`repair_role`,`planner_role`])requireRole([t],e[t]);for(let[n,{run:r,model:i}]of Object.entries(e.roles)){let a=e.implementation_roles?.includes(n)&&n!==e.reviewer_role;r===void 0&&!a&&t.push({path:[`roles`,n,`run`],message:`is missing.`}),r!==void 0&&i!==void 0&&t.push({path:[`roles`,n,`model`],message:`is for a role without run. Name the model in the command.`})}if(n.length===0)return t;e.implementation_roles?.length||t.push({path:[`implementation_roles`],message:`must name at least one role.`});for(let n of[`reviewer_role`,`repair_role`])e[n]===void 0&&t.push({path:[n],message:`is missing.`});let r=e.repair_role;return r&&n.includes(r)&&!e.implementation_roles?.includes(r)&&t.push({path:[`repair_role`],message:`names "${r}", which is not in implementation_roles.`}),t}}}),5393:((e,t,n)=>{n.d(t,{WA:()=>o,Gx:()=>labelSchema,k2:()=>unblockingShape});var r=n(17994),i=n(8331),a=n(69120);function labelSchema(){return r.YjP().trim().min(1).max(50)}let o=/^[\w.-]+\/(?:\*|[\w.-]+)$/;function unblockingShape(){return{labels:function labelsSchema(){let e=labelSchema(),t=r.vkY(e=>typeof e==`string`?[e]:e,r.YOg(e));return r.rej({blocked:e.default(`status:blocked`).describe(`Marks an issue that waits.`),ready:e.default(`status:available`).describe(`Marks an issue that can be started.`),started:t.default([`status:in-progress`,`status:in-review`]).describe(`Mark an issue that is being worked on. Unblocking only reports such an issue.`),held:t.default([`hold`,`on-hold`,`status:on-hold`]).describe(`Mark an issue that a person has set aside. Unblocking only reports such an issue.`)}).refine(({blocked:e,ready:t,started:n,held:r})=>{let i=[[e],[t],[...n,...r]].flatMap(e=>[...new Set(e.map(e=>e.toLowerCase()))]);return new Set(i).size===i.length},{error:`must not give the blocked or the ready label a second meaning.`})}().prefault({}).describe(`The labels that unsnag reads and sets. Letter case does not matter.`),keywords:function keywordsSchema(){let e=r.YOg(r.YjP().trim().max(60).regex(RegExp(`\\p{L}`,`u`),`must have a letter in it.`)).max(100),{blocked_by:t,needs:n,blocks:i}=a.z;return r.rej({blocked_by:e.default(t).describe(`Phrases that state a blocker, even one that cannot be checked.`),needs:e.default(n).describe(`Everyday phrases that state a blocker only when a reference follows.`),blocks:e.default(i).describe(`Phrases that state what this issue blocks.`)}).prefault({}).describe(`The phrases that state a dependency, in a body or a label.`)}(),abandoned_blockers:(0,i.Vm)([`block`,`release`]).default(`block`).describe(`What a blocker does that was closed as not planned, or closed unmerged.`),auto_block:r.zMY().default(!1).describe(`Add the blocked label to an unlabelled issue with an open blocker. It never gains the ready label.`),pull_requests:r.zMY().default(!1).describe("Treat pull requests as dependents too, and give each the commit status `unsnag/blockers`."),private_references:r.YOg(r.YjP().trim().toLowerCase().regex(o,{error:`must be owner/name or owner/*.`})).default([]).describe("The private repositories, as `owner/name` or `owner/*`, whose state a public one may follow."),max_transitions:r.Whr().min(1).default(50).describe(`The most issues that one run changes. Releases go first.`),quota_reserve:r.Whr().min(0).default(200).describe(`Building the graph stops when no more than this is left of the token's hourly quota.`),hourly_allowance:r.Whr().min(1).default(500).describe(`The most requests an hour for building the graph.`),time_limit_seconds:r.Whr().min(1).default(240).describe(`After this time an unblocking run saves its progress and ends.`)}}}),32480:((e,t,n)=>{n.d(t,{b:()=>sameLabel});function sameLabel(e,t){return e.toLowerCase()===t.toLowerCase()}}),9754:((e,t,n)=>{n.d(t,{Bv:()=>blocks,DV:()=>codeBlock,FV:()=>escapeMarkdown,e5:()=>bullets,ti:()=>inlineCode,tp:()=>table});var r=n(16404);function escapeMarkdown(e){return(0,r.RK)((0,r.TN)(e)).replace(/[\\`*_[\]<>|~&$#!]/g,`\\$&`).replace(/^(\d*)([-+=.)])/,`$1\\$2`).replace(/(@|#|\bGH-)(?=\w)|:(?=\/\/)|\bwww(?=\.)/gi,`$&&#8288;`)}function longestBacktickRun(e){return(e.match(/`+/g)??[]).reduce((e,t)=>Math.max(e,t.length),0)}function inlineCode(e){let t=(0,r.RK)((0,r.TN)(e)),n="`".repeat(longestBacktickRun(t)+1),i=n.length>1||t===``?` `:``;return`${n}${i}${t}${i}${n}`}function codeBlock(e,t=`text`){let n="`".repeat(Math.max(3,longestBacktickRun(e)+1));return`${n}${t}
${(0,r.RK)(e.replaceAll(`\r
`,`
`).trimEnd())}
${n}`}function inCell(e){return e.replace(/\\.|(`+).*?\1|\|/g,e=>e.startsWith(`\\`)?e:e.replaceAll(`|`,`\\|`))}function table(e,t){let line=e=>`| ${e.map(inCell).join(` | `)} |`;return[line(e),line(e.map(()=>`---`)),...t.map(line)].join(`
`)}function blocks(...e){return e.filter(Boolean).join(`

`)}function bullets(e){return e.map(e=>`- ${e.trim().replaceAll(`
`,`
  `)}`).join(`
`)}}),69120:((e,t,n)=>{n.d(t,{z:()=>r});function phrases(e){return e.trim().split(/,\s+/)}let r={blocked_by:phrases(`
    blocked by, blocked on, blocked until, blocked due to, blocked because of, blocked pending, blocked behind,
    cannot begin until, cannot start until, can't start until, do not start until, don't start until,
    do not merge until, don't merge until, depends on, depends upon, dependent on, dependent upon, waiting on,
    blocking issues, blocked, blocker, blockers, dependency, dependencies, deps
  `),needs:phrases(`
    needs, requires, need, depends, depend on, depending on, relies on, gated on, gated by, stacked on,
    prerequisite, prerequisites, pre-requisite, prereq, prereqs, waiting for, waits on, waits for, wait for,
    on hold until, start after, be started after, be done after, merge after, be merged after, land after,
    require, assumes, dependant on, contingent on, conditional on, gated behind, stuck behind, held up by,
    precondition, preconditions, predecessor, predecessors, definition of ready
  `),blocks:phrases(`
    blocks, blocking, unblocks, blocker for, prerequisite for, dependency of, required by, needed by,
    blocked issues, dependents, downstream dependencies
  `)}}),14100:((e,t,n)=>{n.d(t,{x:()=>r});let r=`0.1.0`})};