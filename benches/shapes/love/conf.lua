function love.conf(t)
  local density = tonumber(os.getenv("DENSITY") or 1)
  t.window.width, t.window.height, t.window.vsync = 1200 * density, 800 * density, 0
  t.modules.audio = false
end
