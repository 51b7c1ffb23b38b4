window.earlyVisit??=fetch(`/api/visit/${location.search}`).catch(()=>null);if(!("earlySocket"in window)){let e=new WebSocket(new URL("/ws/play/",location.href.replace(/^http/,"ws")));e.onmessage=()=>e.close(),Reflect.set(window,"earlySocket",e)}
//# sourceMappingURL=early-socket.js.map
