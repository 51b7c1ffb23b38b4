document.body.setAttribute("style", "color: red");
Promise.reject(new Error("rejected"));
throw new Error("thrown");
