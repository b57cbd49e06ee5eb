export const id=9182,ids=[9182],modules={89182:((e,t,n)=>{n.d(t,{gitHubReviews:()=>gitHubReviews});var r=n(62813),i=n(41201);let a=[`FAILURE`,`ERROR`,`TIMED_OUT`,`STARTUP_FAILURE`],o=[`OWNER`,`MEMBER`,`COLLABORATOR`];function threadOf({id:e,path:t,line:n,comments:r}){return{id:e,place:n?`${t}:${n}`:t,url:(0,i.Nh)(r)[0]?.url??``,comments:(0,i.Nh)(r).map(({body:e,author:t,authorAssociation:n})=>({body:e,author:t?.login??`ghost`,byKnownMaintainer:o.includes(n)}))}}function failedCheckOf(e){let[t,n,r]=`context`in e?[e.context,e.state,[e.description]]:[e.name,e.conclusion,[e.title,e.summary]];return a.includes(n??``)?[{name:t,text:[...new Set(r.filter(Boolean))].join(`
`),url:e.url??``}]:[]}function gitHubReviews(e,t){let[n,a]=t.split(`/`);async function feedback(o){let s={operation:`pull.feedback`,what:`read the reviews and checks of ${t}#${o}`,permission:`pull-requests: read, checks: read, statuses: read`},c=[],l=[],u={threads:null,checks:null};for(;;){let t={owner:n,name:a,number:o,...u},d=await e.query(s,`query Feedback($owner: String!, $name: String!, $number: Int!, $threads: String, $checks: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      state
      headRefOid
      reviewThreads(first: 100, after: $threads) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved path line comments(first: 50) { nodes { body url authorAssociation author { login } } } }
      }
      statusCheckRollup {
        contexts(first: 100, after: $checks) {
          pageInfo { hasNextPage endCursor }
          nodes {
            ... on CheckRun { name conclusion title summary url: detailsUrl }
            ... on StatusContext { context state description url: targetUrl }
          }
        }
      }
    }
  }
}`,t),{state:f,headRefOid:p,reviewThreads:m,statusCheckRollup:h}=(0,r.mw)(d).repository.pullRequest,g=h?.contexts;if(c.push(...(0,i.Nh)(m).filter(({isResolved:e})=>!e).map(threadOf)),l.push(...(0,i.Nh)(g).flatMap(failedCheckOf)),!m.pageInfo.hasNextPage&&!g?.pageInfo.hasNextPage)return{isOpen:f===`OPEN`,headCommit:p,unresolved:c,failedChecks:l};u.threads=m.pageInfo.endCursor??u.threads,u.checks=g?.pageInfo.endCursor??u.checks}}return{feedback:e=>(0,r.Vk)(()=>feedback(e)),async resolve(t){await e.mutate({operation:`thread.resolve`,what:`resolve a review thread`,permission:`pull-requests: write, contents: write`},`mutation Resolve($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }`,{id:t})}}}}),41201:((e,t,n)=>{n.d(t,{Cz:()=>isByMaintainer,Nh:()=>nodesOf,T8:()=>statementOf,TN:()=>keyOf,Tu:()=>itemOf,YP:()=>standingOf,dn:()=>actorOf,tK:()=>r});let r=100,i={OPEN:`open`,MERGED:`done`,CLOSED:`abandoned`};function nodesOf(e){return e?.nodes.filter(e=>e!==null)??[]}function keyOf(e){return`${e.repository.nameWithOwner.toLowerCase()}#${e.number}`}function actorOf(e){return{login:e?.login??``,bot:e?.__typename===`Bot`}}function isByMaintainer(e){return[`OWNER`,`MEMBER`,`COLLABORATOR`].includes(e.authorAssociation)||actorOf(e.author).bot}function standingOf(e){return{key:keyOf(e),kind:e.pullState?`pull`:`issue`,title:e.title,state:e.pullState?i[e.pullState]:e.state===`OPEN`?`open`:!e.stateReason||e.stateReason===`COMPLETED`?`done`:e.stateReason===`DUPLICATE`||e.duplicateOf?`duplicate`:`abandoned`,duplicateOf:e.duplicateOf?keyOf(e.duplicateOf):void 0,closedAt:e.closedAt?Date.parse(e.closedAt):void 0,private:e.repository.isPrivate}}function statementOf(e){return{...standingOf(e),body:e.body,author:actorOf(e.author),byMaintainer:isByMaintainer(e)}}function itemOf(e){let t=nodesOf(e.blockedBy).map(e=>({key:keyOf(e),private:e.repository.isPrivate})),n=Math.max(e.blockedBy?.totalCount??0,e.issueDependenciesSummary?.totalBlockedBy??0);return{...statementOf(e),labels:nodesOf(e.labels).map(({name:e})=>e),createdAt:Date.parse(e.createdAt),updatedAt:Date.parse(e.updatedAt),blockedBy:t,hiddenBlockers:Math.max(0,n-t.length),headCommit:e.headRefOid}}})};