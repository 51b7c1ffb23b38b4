import{Ca as d,Vb as n,a as s,na as t,pa as i,ra as r}from"./chunk-306cc3e5.js";function m({actions:o,positions:e}){let c=o.includes(r)?o.indexOf(r):o.length;return f*t(e[c])-_}var _,f,x,p=s(()=>{"use strict";n();d();i();_=50,f=5;x=(o,e)=>(o<0?"−":o?"+":"")+Math.abs(o).toLocaleString(e)});export{m as a,x as b,p as c};
//# sourceMappingURL=chunk-44c4297e.js.map
