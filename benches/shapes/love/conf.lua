function love.conf(t)
  t.window.width, t.window.height, t.window.vsync = 1200, 800, 0
  t.modules.audio = false
end
