// Google's Auth emulator on a free loopback port, which is printed. It needs no download or login.
const { createApp } = require("firebase-tools/lib/emulator/auth/server");

createApp("demo-cheat").then((app) => {
  const server = app.listen(0, "127.0.0.1", () => console.log(server.address().port));
});
