import{$b as n,Vb as o,ic as l}from"../../site/js/chunk-306cc3e5.js";o();l();var e=n("#id_zone",HTMLSelectElement),t=Intl.DateTimeFormat().resolvedOptions().timeZone;e.value==="UTC"&&[...e.options].some(i=>i.value===t)&&(e.value=t);
//# sourceMappingURL=set-up.js.map
