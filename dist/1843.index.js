export const id=1843,ids=[1843],modules={81843:((e,t,n)=>{n.r(t),n.d(t,{run:()=>run});var r=n(51455),i=n(48161),a=n(76760),o=n(17994),s=n(68497),c=n(85972),l=n(10058),u=n(79584),d=n(53868),f=n(75303),p=n(20610),m=n(42685),h=n(46729),g=n(15e3),_=n(77208),v=n(27718);let y={".context/issues/graph.json":`{
  "status": "draft",
  "id": "receipts",
  "goal": "Print a receipt for a cart",
  "constraints": ["Use POSIX sh only."],
  "non_goals": ["Discounts"],
  "issues": [
    {
      "id": "money",
      "title": "Format cents as an amount",
      "profile": "coder",
      "objective": "Add money() in lib/money.sh.",
      "acceptance": ["1205 prints as 12.05."],
      "testing": ". lib/money.sh && test $(money 1205) = 12.05",
      "depends_on": []
    },
    {
      "id": "cart",
      "title": "Add up a cart",
      "profile": "coder",
      "objective": "Add subtotal() in lib/cart.sh.",
      "acceptance": ["It sums count times price."],
      "testing": ". lib/cart.sh && test $(subtotal cart.txt) = 1125",
      "depends_on": []
    },
    {
      "id": "tax",
      "title": "Work out the tax",
      "profile": "coder",
      "objective": "Add tax() in lib/tax.sh.",
      "acceptance": ["It is 8% of the subtotal."],
      "testing": ". lib/cart.sh && . lib/tax.sh && test $(tax cart.txt) = 90",
      "depends_on": ["cart"]
    },
    {
      "id": "lines",
      "title": "Print the lines of a cart",
      "profile": "coder",
      "objective": "Add lines() in lib/lines.sh.",
      "acceptance": ["Each line has its amount."],
      "testing": ". lib/money.sh && . lib/lines.sh && lines cart.txt | grep -qx \\"2 x Coffee 7.00\\"",
      "depends_on": ["money"]
    },
    {
      "id": "receipt",
      "title": "Print the whole receipt",
      "profile": "coder",
      "objective": "Add receipt.sh.",
      "acceptance": ["It prints the lines, the tax and the total."],
      "testing": "sh receipt.sh cart.txt | grep -qx \\"Tax 0.90\\"",
      "depends_on": ["tax", "lines"],
      "closes": [1]
    }
  ],
  "final_check": {
    "acceptance": ["The example cart comes to 12.15."],
    "testing": "sh receipt.sh cart.txt | grep -qx \\"Total 12.15\\""
  }
}
`,".github/unsnag.yml":`# Shell scripts stand where your coding agents would.
roles:
  coder: { run: sh scripts/implement.sh }
  reviewer: { run: sh scripts/review.sh }
implementation_roles: [coder]
reviewer_role: reviewer
repair_role: coder
`,"README.md":`# Till

Prints a receipt for a cart. It is the example project of \`unsnag demo\`.
`,"cart.txt":`2 350 Coffee
1 425 Cake
`,"scripts/implement.sh":`# An agent would read $UNSNAG_PROMPT_FILE and work out what to write. This script knows the answers.
set -eu
mkdir -p lib

case $UNSNAG_TASK_ID in
money)
  cat > lib/money.sh <<'FILE'
# Prints cents as an amount.
money() { printf '%d.%02d' $(($1 / 100)) $(($1 % 100)); }
FILE
  ;;
cart)
  cat > lib/cart.sh <<'FILE'
# Prints the sum of a cart's lines, in cents.
subtotal() {
  sum=0
  while read -r count price _; do sum=$((sum + count * price)); done < "$1"
  echo "$sum"
}
FILE
  ;;
tax)
  # It leaves the comment out until a review asks for it.
  : > lib/tax.sh
  if grep -q 'must open with a comment' "$UNSNAG_PROMPT_FILE"; then
    echo "# Prints 8% of a cart's subtotal, in cents." > lib/tax.sh
  fi
  echo 'tax() { echo $(($(subtotal "$1") * 8 / 100)); }' >> lib/tax.sh
  ;;
lines)
  cat > lib/lines.sh <<'FILE'
# Prints each line of a cart with its amount.
lines() {
  while read -r count price name; do echo "$count x $name $(money $((count * price)))"; done < "$1"
}
FILE
  ;;
receipt)
  cat > receipt.sh <<'FILE'
# Prints the receipt for a cart file.
for part in lib/*.sh; do . "./$part"; done
lines "$1"
echo "Tax $(money "$(tax "$1")")"
echo "Total $(money $(($(subtotal "$1") + $(tax "$1"))))"
FILE
  ;;
*)
  echo '{"blocked": "This script does not know that task."}' > "$UNSNAG_RESULT_FILE"
  ;;
esac
`,"scripts/review.sh":`# Approves a change when each script in it opens with a comment.
set -eu

for file in $(git diff --name-only "$UNSNAG_BASE_COMMIT" HEAD -- '*.sh'); do
  if ! head -n 1 "$file" | grep -q '^#'; then
    echo "{\\"verdict\\": \\"changes_requested\\", \\"findings\\": [\\"$file must open with a comment.\\"]}" > "$UNSNAG_RESULT_FILE"
    exit 0
  fi
done
echo '{"verdict": "approved", "findings": []}' > "$UNSNAG_RESULT_FILE"
`},b=[..._.f,...m.L,...g.L,...v.R,...p.D],x=[`status:blocked`],S=[{title:`Print a receipt`},{title:`Email the receipt`,body:`Blocked by #1`,label:x},{title:`Connect a card reader`},{title:`Take card payments`,body:`Blocked by #1 and #3`,label:x}];async function createProject({env:e}){let t=await(0,r.realpath)(await(0,r.mkdtemp)((0,a.join)((0,i.tmpdir)(),`unsnag-demo-`)));for(let[e,n]of Object.entries(y))await(0,l.v)((0,a.join)(t,e),n);let run2=(...n)=>(0,u.$Y)(n,{cwd:t,env:e});await run2(`init`,`--template=`,`--initial-branch=main`);for(let[e,t]of Object.entries({"user.name":`unsnag demo`,"user.email":`demo@localhost`,"commit.gpgSign":`false`,"core.hooksPath":`/dev/null`,"core.autocrlf":`false`}))await run2(`config`,e,t);return await run2(`add`,`--all`,`--force`),await run2(`commit`,`--message`,`Start the till`),t}async function run(e,t){(0,d.TC)();let{log:n,clock:r}=t,i=r.now(),l=(0,f.nq)(t.env,[]),u={...t,env:l,cwd:await createProject({...t,env:l})};async function call(e,t={},r=!1){let i=b.find(t=>t.name===e);if(!i)throw Error(`There is no command "${e}".`);let a={...u,log:{...n,info:()=>{}}},o=await(await i.load()).run((0,h.TL)(i,`cli`,t),r?a:u);if(!o.ok)throw new c.oE(`The demo stopped at "${e}":
${o.text()}`);return r||n.info(o.text()),o.data}let narrate=(e,t)=>n.info(`
\u2500\u2500 ${e}
$ ${t}`);for(let e of S)await call(`issue create`,e,!0);await call(`issue close`,{number:3,reason:`not-planned`},!0),narrate(`A new project. #2 waits for #1. #4 also waits for #3, which was dropped.`,`unsnag issue list`),await call(`issue list`),narrate(`The plan for #1 is a graph of tasks. A person reads it and confirms its hash.`,`unsnag validate`);let{hash:p}=o.Ikc({hash:o.YjP()}).parse(await call(`validate`));await call(`approve`,{hash:p},!0),narrate(`Each task is implemented, gated and reviewed, and starts once its own dependencies land.`,`unsnag deliver --hash \u2026`);let m=await call(`deliver`,{hash:p}),{number:g}=o.Ikc({pullRequest:o.Ikc({number:o.aig()})}).parse(m).pullRequest;narrate(`One pull request holds it all. Merging it closes #1.`,`unsnag pr merge ${g} && unsnag reap`),await call(`pr merge`,{number:g}),await call(`reap`),narrate(`#2 is released. #4 is not: its other blocker was never done.`,`unsnag unblock`);let{unblocked:_}=o.Ikc({unblocked:o.YOg(o.YjP())}).parse(await call(`unblock`));narrate(`What is still stuck, and who can fix it?`,`unsnag attention --html report.html`);let v=(0,a.join)(u.cwd,`report.html`);return await call(`attention`,{html:v}),{ok:_.length===1,data:{...m,folder:u.cwd,unblocked:_,report:v},text:()=>`
Done in ${(0,s.a3)(r.now()-i)}. Look around in ${u.cwd}
or open file://${v}`}}}),690:((e,t,n)=>{n.d(t,{D4:()=>decode,E4:()=>versionOf,M1:()=>s,bi:()=>o,fj:()=>conform,hN:()=>parseYaml,qF:()=>parseJson});var r=n(85972),i=n(8331),a=n(16404);let o=16777216,s=64;function decode(e,t){try{return{name:e,text:new TextDecoder(`utf-8`,{fatal:!0}).decode(t)}}catch{throw new r.dz(`${e} is not UTF-8 text. Save it with the UTF-8 encoding.`)}}function place(e,t){let n=e.text.slice(0,t);return`${e.name}:${n.split(`
`).length}:${t-n.lastIndexOf(`
`)}`}let c=/("[^"\\]*(?:\\.[^"\\]*)*"?)(\s*:)?|[{}[\]]/g;function offsetOfUnexpectedToken(e){let[t,n]=[0,e.length];for(;n-t>1;){let i=Math.floor((t+n)/2);try{JSON.parse(e.slice(0,i)),t=i}catch(e){(0,r.bD)(e).startsWith(`Unexpected token`)?n=i:t=i}}return t}function parseJson(e){{let t=0;for(let{0:n,index:i}of e.text.matchAll(c))if(n===`{`||n===`[`?t+=1:(n===`}`||n===`]`)&&--t,t>64)throw new r.dz(`${place(e,i)}: nested more than 64 levels deep.`)}let t;try{t=JSON.parse(e.text)}catch(t){let n=(0,r.bD)(t).match(/^Unexpected token '.+?'/s)?.[0];if(n)throw new r.dz(`${place(e,offsetOfUnexpectedToken(e.text))}: not valid JSON: ${n}.`);let[,i,a]=(0,r.bD)(t).match(/^(.*?)(?: in JSON)?(?: at position (\d+).*)?$/s)??[];throw new r.dz(`${a?place(e,Number(a)):e.name}: not valid JSON: ${i}.`)}return function refuseRepeats(e){let t=[];for(let{0:n,1:i,2:a,index:o}of e.text.matchAll(c))if(n===`{`||n===`[`)t.push(new Set);else if(n===`}`||n===`]`)t.pop();else if(i&&a){let n=JSON.parse(i);if(t.at(-1)?.has(n))throw new r.dz(`${place(e,o)}: the key ${i} is given twice.`);t.at(-1)?.add(n)}}(e),t}async function parseYaml(e){let{parseDocument:t}=await n.e(8815).then(n.t.bind(n,38815,19)),i=t(e.text.replace(/\r(?!\n)/g,`
`),{prettyErrors:!1,merge:!0}),a=i.errors.map(({code:t,pos:n,message:r})=>{let i=t===`RESOURCE_EXHAUSTION`?`Nested more than 64 levels deep`:r;return`${place(e,n[0])}: ${i}`});if(a.length>0){let t=e.text.indexOf(`\u00A0`);throw t>=0&&a.unshift(`${place(e,t)}: This is a no-break space, which YAML does not take for a space`),new r.dz(`${e.name} is not valid YAML:`,a.slice(0,20))}try{return i.toJS({maxAliasCount:100})}catch(t){throw new r.dz(`${e.name} is not valid YAML: ${(0,r.bD)(t)}`)}}async function invalid(e,t){let{parseDocument:o,isMap:s,isNode:c,isScalar:l}=await n.e(8815).then(n.t.bind(n,38815,19)),u=e.text.length<=2097152,d=o(u?e.text:``,{uniqueKeys:!1}),offsetOf=e=>{if(e.length===0)return 0;let t=d.getIn(e.slice(0,-1),!0),n=s(t)?t.items.find(({key:t})=>l(t)&&String(t.value)===e.at(-1))?.key:d.getIn(e,!0);return(c(n)?n.range?.[0]:void 0)??offsetOf(e.slice(0,-1))},f=t.slice(0,200).map(({path:e,message:t})=>({offset:offsetOf(e),text:`${(0,i.jV)(e)||`the file`} ${t}`})).sort((e,t)=>e.offset-t.offset).map(({offset:t,text:n})=>`${u?place(e,t):e.name}: ${n}`);return t.length>f.length&&f.push(`and ${t.length-f.length} more`),new r.dz(`${e.name} has ${(0,a.LS)(t.length,`problem`)}:`,f)}async function conform(e,t,n,r){let a=(0,i.z6)(t,n),o=a.ok?a.value:r?.salvage.safeParse(n).data,s=o&&r?.problems(o)||[];if(a.ok&&s.length===0)return a.value;throw await invalid(e,[...a.ok?[]:a.problems,...s])}function versionOf(e){let t=e?.version;return typeof t==`number`?t:0}}),39060:((e,t,n)=>{n.d(t,{AG:()=>ifExists,GA:()=>readOptionalSource,Pf:()=>sourceAt,o$:()=>readSource});var r=n(73024),i=n(690),a=n(85972);async function ifExists(e){try{return await e}catch(e){if((0,a.$N)(e)===`ENOENT`||(0,a.$N)(e)===`ENOTDIR`)return;throw e}}function sourceAt(e,t,n){if(n.isDirectory())throw new a.dz(`${t} is a folder, not a file.`);if(n.size>i.bi)throw new a.dz(`${t} is larger than the limit of ${i.bi/2**20} MiB.`);return(0,i.D4)(t,(0,r.readFileSync)(e))}function readOptionalSource(e,t=e){let read=async()=>sourceAt(e,t,(0,r.statSync)(e));return ifExists(read())}async function readSource(e,t=e){let n=await readOptionalSource(e,t);if(!n)throw new a.dz(`${t} does not exist.`);return n}}),10058:((e,t,n)=>{n.d(t,{E:()=>writeTogether,v:()=>writeAtomically});var r=n(77598),i=n(51455),a=n(76760),o=n(39060);async function writeTogether(e){let t=[],n=[];try{for(let[s,c]of e){if(c===null){t.push(()=>(0,i.rm)(s));continue}let e=await(0,o.AG)((0,i.realpath)(s))??s,l=`${e}.${(0,r.randomUUID)()}.tmp`;await(0,i.mkdir)((0,a.dirname)(e),{recursive:!0}),n.push(l),await(0,i.writeFile)(l,c,{mode:(await(0,o.AG)((0,i.stat)(e)))?.mode}).catch(e=>{throw Object.assign(e,{message:`Could not write ${s}: ${e.message}`})}),t.push(()=>(0,i.rename)(l,e))}for(let e of t)await e()}catch(e){for(let e of n)await(0,i.rm)(e,{force:!0});throw e}}function writeAtomically(e,t){return writeTogether([[e,t]])}}),79584:((e,t,n)=>{n.d(t,{$Y:()=>git,Ii:()=>tryGit,XS:()=>GitError,s0:()=>gitBytes});var r=n(85972),i=n(88037);class GitError extends r.oE{constructor(e,t,n){let r=e.find(e=>/^[a-z][a-z-]*$/.test(e)),i=t.stderr.trim()||`exit code ${t.exitCode}`;super(`git ${r} failed: ${i}${n?`
${n}`:``}`)}}async function tryGit(e,t={}){let n=await(0,i.m)(`git`,e,{...t,env:{...t.env??process.env,LC_ALL:`C`}});return n.interrupted?tryGit(e,t):n}async function gitBytes(e,t){let n=await tryGit(e,t);if(n.exitCode!==0)throw new GitError(e,n);return n.stdout}async function git(e,t){return(await gitBytes(e,t)).toString().replace(/\n$/,``)}}),53868:((e,t,n)=>{n.d(t,{TC:()=>requirePosix,d1:()=>runCommand});var r=n(78474),i=n(48161),a=n(85972),o=n(57975),s=n(88037);function requirePosix(e=process.platform){if(e===`win32`)throw new a.dz(`Roles and gates need sh and process groups, which Windows lacks. Use Linux, macOS or WSL.`)}async function runCommand(e,t,n,a){requirePosix(),e.signal.throwIfAborted();let c=performance.now(),l=function collectOutput(e,t){let n=``,r=``,i=``,a=0,s=0,emit=n=>{if(n===``)return;let c=e.redact((0,o.stripVTControlCharacters)(n).replace(/\r\n?/g,`
`));a<16777216?t(c):s+=c.length;let l=4e3-r.length;r+=c.slice(0,l),i=(i+c.slice(l)).slice(-12e3),a+=c.length};return{add(t){n=e.redact(n+t);let r=n.lastIndexOf(`
`)+1,i=n.length-r>131072?n.length-32768:r;emit(n.slice(0,i)),n=n.slice(i)},finish(){emit(n),s>0&&t(`
[${s} more characters are not logged. They end with:]
${i.slice(-s)}`);let e=a-r.length-i.length;return e>0?`${r}
[${e} characters left out]
${i}`:r+i}}}(e.secrets,e.log),u=(0,s.j)(t,e.cwd,n);u.stdout?.setEncoding(`utf8`).on(`data`,l.add);let d=new Promise(e=>u.once(`close`,e)),killGroup=e=>{try{u.pid&&process.kill(-u.pid,e)}catch{}},f=[],stop=()=>{killGroup(`SIGTERM`),f.push(setTimeout(killGroup,1500,`SIGKILL`))},p=!1,timeOut=()=>{p=!0,stop()};f.push(setTimeout(timeOut,a)),e.signal.addEventListener(`abort`,stop);try{let[t,n]=await(0,r.once)(u,`exit`),a={exitCode:p?124:t??128+i.constants.signals[n],timedOut:p,durationMs:Math.round(performance.now()-c)};return killGroup(`SIGKILL`),u.stdio[3]?.destroy(),f.push(setTimeout(()=>setImmediate(()=>u.stdout?.destroy()),250)),await d,e.signal.throwIfAborted(),{...a,output:l.finish()}}finally{for(let e of f)clearTimeout(e);e.signal.removeEventListener(`abort`,stop)}}}),75303:((e,t,n)=>{n.d(t,{Ow:()=>grantedNames,Up:()=>pick,nq:()=>allowListed});let r=`PATH.HOME.USER.LOGNAME.SHELL.TERM.TMPDIR.TZ.CI.NO_COLOR.LANG.LC_ALL.LC_CTYPE.XDG_CONFIG_HOME.XDG_CACHE_HOME.XDG_DATA_HOME.SSL_CERT_FILE.SSL_CERT_DIR.NODE_EXTRA_CA_CERTS.LD_LIBRARY_PATH.PKG_CONFIG_PATH.NVM_DIR.VOLTA_HOME.PNPM_HOME.PYENV_ROOT.VIRTUAL_ENV.CONDA_PREFIX.GEM_HOME.GEM_PATH.JAVA_HOME.ANDROID_HOME.DOTNET_ROOT.GOPATH.GOROOT.CARGO_HOME.RUSTUP_HOME.RUNNER_TRACKING_ID`.split(`.`);function pick(e,t){return Object.fromEntries(t.filter(t=>e[t]!==void 0).map(t=>[t,e[t]]))}function grantedNames({roles:e,gate_env:t}){return[...new Set([...Object.values(e).flatMap(e=>e.env),...t])]}function allowListed(e,t){return pick(e,[...r,...t])}}),88037:((e,t,n)=>{n.d(t,{j:()=>spawnGroup,m:()=>runProgram});var r=n(31421),i=n(78474),a=n(85972);async function runProgram(e,t,{cwd:n,env:o,input:s,timeoutMs:c,maxBytes:l=1/0}={}){let u=s===void 0?`ignore`:`pipe`,d=(0,r.spawn)(e,t,{cwd:n,env:o,timeout:c,stdio:[u,`pipe`,`pipe`]}),f=[],p=[],m=0;d.stdout?.on(`data`,e=>{f.push(e),(m+=e.length)>l&&d.kill()}),d.stderr?.on(`data`,e=>p.push(e)),d.stdin?.on(`error`,()=>{}).end(s);try{let[e,t]=await(0,i.once)(d,`close`);return{exitCode:m>l?0:e??128,interrupted:t===`SIGINT`||t===`SIGHUP`,stdout:Buffer.concat(f),stderr:Buffer.concat(p).toString()+(t?`It was ended by ${t}.`:``)}}catch(t){throw(0,a.$N)(t)===`ENOENT`?new a.oE(`Could not start ${e}. Is it installed and on PATH?`):t}}function spawnGroup(e,t,n){return(0,r.spawn)(`sh`,[`-c`,`(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec sh -c "$1" 2>&1 3<&-`,`sh`,e],{cwd:t,env:n,detached:!0,stdio:[`ignore`,`pipe`,`ignore`,`pipe`]})}})};