export const id=8277,ids=[8277],modules={16749:((e,t,n)=>{n.d(t,{$:()=>titleCell,K:()=>listingText});var r=n(16404),i=n(19603);function titleCell(e){return(0,r.ml)((0,r.TN)(e),60)}function listingText(e,t,n){if(e.length===0)return`No ${n}.`;let a=t.filter(({state:e})=>e!==`open`).length===i.cw;return`${(0,r.YB)(e)}${a?`

Only ${i.cw} closed ${n} are listed.`:``}`}}),8277:((e,t,n)=>{n.r(t),n.d(t,{closePull:()=>closePull,listPulls:()=>listPulls,mergePull:()=>mergePull,viewPull:()=>viewPull});var r=n(85972),i=n(9754),a=n(16404),o=n(62813),s=n(34326),c=n(2586),l=n(16749);async function pullsOf(e,t){return(0,c.openPulls)(await(0,s.x)(e,t),t)}async function listPulls(e,t){let n=(0,o.mw)(await(await pullsOf(e,t)).list()),r=n.map(({number:e,state:t,title:n,head:r,base:i})=>[`#${e}`,t,(0,l.$)(n),`${r} -> ${i}`]);return{ok:!0,data:{pullRequests:n},text:()=>(0,l.K)(r,n,`pull requests`)}}async function viewPull(e,t){let n=(0,o.mw)(await(await pullsOf(e,t)).read(e.number)),r=[[`State`,n.state],[`Branch`,`${n.head} -> ${n.base}`],[`Commit`,n.headCommit],[`At`,n.url]],s=(0,i.Bv)(`#${n.number} ${(0,a.TN)(n.title)}
${(0,a.YB)(r)}`,n.body.replaceAll(`\r
`,`
`));return{ok:!0,data:n,text:()=>s}}async function mergePull(e,t){let n=await(0,s.x)(e,t),i=await(0,c.openMerger)(n,t);if(!i)throw new r.dz(`"pr merge" is for the local tracker. Merge #${e.number} of ${n.repo} on its forge.`);let{pull:a,closed:o}=await i(e.number),l=[`#${a.number} is merged into ${a.base}.`,...o.map(e=>`#${e} is closed.`)];return{ok:!0,data:{...a,closed:o},text:()=>l.join(`
`)}}async function closePull(e,t){let n=await pullsOf(e,t),{number:i,state:a}=(0,o.mw)(await n.read(e.number));if(a===`merged`)throw new r.oE(`#${i} is merged already.`);a===`open`&&await n.close(i);let s=(0,o.mw)(await n.read(i));return{ok:!0,data:s,text:()=>`#${i} is closed. The branch ${s.head} stays.`}}}),9754:((e,t,n)=>{n.d(t,{Bv:()=>blocks,DV:()=>codeBlock,FV:()=>escapeMarkdown,e5:()=>bullets,ti:()=>inlineCode,tp:()=>table});var r=n(16404);function escapeMarkdown(e){return(0,r.RK)((0,r.TN)(e)).replace(/[\\`*_[\]<>|~&$#!]/g,`\\$&`).replace(/^(\d*)([-+=.)])/,`$1\\$2`).replace(/(@|#|\bGH-)(?=\w)|:(?=\/\/)|\bwww(?=\.)/gi,`$&&#8288;`)}function longestBacktickRun(e){return(e.match(/`+/g)??[]).reduce((e,t)=>Math.max(e,t.length),0)}function inlineCode(e){let t=(0,r.RK)((0,r.TN)(e)),n="`".repeat(longestBacktickRun(t)+1),i=n.length>1||t===``?` `:``;return`${n}${i}${t}${i}${n}`}function codeBlock(e,t=`text`){let n="`".repeat(Math.max(3,longestBacktickRun(e)+1));return`${n}${t}
${(0,r.RK)(e.replaceAll(`\r
`,`
`).trimEnd())}
${n}`}function inCell(e){return e.replace(/\\.|(`+).*?\1|\|/g,e=>e.startsWith(`\\`)?e:e.replaceAll(`|`,`\\|`))}function table(e,t){let line=e=>`| ${e.map(inCell).join(` | `)} |`;return[line(e),line(e.map(()=>`---`)),...t.map(line)].join(`
`)}function blocks(...e){return e.filter(Boolean).join(`

`)}function bullets(e){return e.map(e=>`- ${e.trim().replaceAll(`
`,`
  `)}`).join(`
`)}})};