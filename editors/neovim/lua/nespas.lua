-- Starts `nespas lsp` for Pascal buffers, and paints each NES colour. Tells nvim-dap of `nespas dap`.
-- For Neovim 0.7 and later.
local M = {}

local swatches = vim.api.nvim_create_namespace("nespas_swatches")

---@class Position
---@field line integer
---@field character integer In UTF-16 code units.

---@class Swatch
---@field range { start: Position, ["end"]: Position }
---@field color { red: number, green: number, blue: number }

---@param buffer integer
---@param position Position
---@return integer
local function byte_column(buffer, position)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ""
  local units = 0
  for column, character in line:gmatch("()([^\128-\191][\128-\191]*)") do
    if units >= position.character then
      return column - 1
    end
    units = units + (#character == 4 and 2 or 1)
  end
  return #line
end

-- The colour's own text is painted with it, in black or white ink.
---@param swatch Swatch
---@return string
local function highlight_for(swatch)
  local color = swatch.color
  local hex = ("%02X%02X%02X"):format(color.red * 255 + 0.5, color.green * 255 + 0.5, color.blue * 255 + 0.5)
  local is_light = 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue > 0.5
  vim.api.nvim_set_hl(0, "NespasColor" .. hex, { bg = "#" .. hex, fg = is_light and "#000000" or "#FFFFFF" })
  return "NespasColor" .. hex
end

---@param buffer integer
local function paint(buffer)
  local version = vim.api.nvim_buf_get_changedtick(buffer)
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
  vim.lsp.buf_request(buffer, "textDocument/documentColor", params, function(_, found)
    if not found or not vim.api.nvim_buf_is_loaded(buffer) or vim.api.nvim_buf_get_changedtick(buffer) ~= version then
      return
    end
    vim.api.nvim_buf_clear_namespace(buffer, swatches, 0, -1)
    for _, swatch in ipairs(found) do
      local first, last = swatch.range.start, swatch.range["end"]
      vim.api.nvim_buf_set_extmark(buffer, swatches, first.line, byte_column(buffer, first), {
        end_row = last.line,
        end_col = byte_column(buffer, last),
        hl_group = highlight_for(swatch),
      })
    end
  end)
end

---@param buffer integer
---@return integer[]? # First row and column, last row and column.
local function color_at_cursor(buffer)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local marks = vim.api.nvim_buf_get_extmarks(buffer, swatches, { row - 1, 0 }, { row - 1, column }, { details = true })
  local mark = marks[#marks]
  return mark and column < mark[4].end_col and { mark[2], mark[3], mark[4].end_row, mark[4].end_col } or nil
end

-- A window with all 64 colours. Enter puts the one under the cursor in place of the one that was.
function M.pick_color()
  local buffer = vim.api.nvim_get_current_buf()
  local place = color_at_cursor(buffer)
  if not place then
    return vim.notify("There is no NES colour under the cursor.")
  end
  local grid, lines = vim.api.nvim_create_buf(false, true), { "", "", "", "" }
  for color = 0, 63 do
    local row = math.floor(color / 16) + 1
    lines[row] = lines[row] .. (" $%02X"):format(color)
  end
  vim.api.nvim_buf_set_lines(grid, 0, -1, false, lines)
  for number, color in ipairs(M.palette) do
    local row, column = math.floor((number - 1) / 16), (number - 1) % 16 * 4
    local options = { end_col = column + 4, hl_group = highlight_for({ color = color }) }
    vim.api.nvim_buf_set_extmark(grid, swatches, row, column, options)
  end
  vim.bo[grid].modifiable, vim.bo[grid].bufhidden = false, "wipe"
  local old = vim.api.nvim_buf_get_text(buffer, place[1], place[2], place[3], place[4], {})[1]
  local start = tonumber(old:match("^%$(%x+)$") or "0", 16)
  local window = vim.api.nvim_open_win(grid, true, {
    relative = "cursor", row = 1, col = 0, width = 64, height = 4, style = "minimal", border = "single",
  })
  vim.api.nvim_win_set_cursor(window, { math.floor(start / 16) + 1, start % 16 * 4 + 1 })
  for key, keys in pairs({ h = "4h", l = "4l", ["<Left>"] = "4h", ["<Right>"] = "4l", ["<Esc>"] = "<C-w>c" }) do
    vim.keymap.set("n", key, keys, { buffer = grid })
  end
  vim.keymap.set("n", "<CR>", function()
    local row, column = unpack(vim.api.nvim_win_get_cursor(window))
    vim.api.nvim_win_close(window, true)
    local text = ("$%02X"):format((row - 1) * 16 + math.floor(column / 4))
    vim.api.nvim_buf_set_text(buffer, place[1], place[2], place[3], place[4], { text })
  end, { buffer = grid })
end

---@param client table
---@param buffer integer
local function attach(client, buffer)
  M.palette = client.server_capabilities.experimental.nesPalette
  vim.bo[buffer].omnifunc = "v:lua.vim.lsp.omnifunc"
  vim.bo[buffer].tagfunc = "v:lua.vim.lsp.tagfunc"
  vim.api.nvim_buf_create_user_command(buffer, "NespasColor", M.pick_color, { desc = "Choose an NES colour" })
  local is_due = false
  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = function()
      if not is_due then
        is_due = true
        vim.defer_fn(function()
          is_due = false
          if vim.api.nvim_buf_is_loaded(buffer) then
            paint(buffer)
          end
        end, 100)
      end
    end,
  })
  paint(buffer)
end

---@param refusal { message: string }?
local function report_refusal(refusal)
  if refusal then
    vim.notify("nespas: " .. refusal.message, vim.log.levels.ERROR)
  end
end

---@param command string
local function set_up_debugger(command)
  local has_dap, dap = pcall(require, "dap")
  if not has_dap then
    return
  end
  dap.adapters.nespas = { type = "executable", command = command, args = { "dap" } }
  dap.configurations.pascal = dap.configurations.pascal or {}
  table.insert(dap.configurations.pascal, { type = "nespas", request = "launch", name = "nespas", program = "${file}" })
  for name, request in pairs({ NespasNextFrame = "nextFrame", NespasPreviousFrame = "previousFrame" }) do
    vim.api.nvim_create_user_command(name, function()
      assert(dap.session(), "no game is being debugged"):request(request, { threadId = 1 }, report_refusal)
    end, {})
  end
  -- nvim-dap itself has no breakpoints on variables.
  vim.api.nvim_create_user_command("NespasWatch", function(given)
    local session = assert(dap.session(), "no game is being debugged")
    if given.args == "" then
      return session:request("setDataBreakpoints", { breakpoints = {} }, report_refusal)
    end
    local wanted = { name = given.args, frameId = session.current_frame and session.current_frame.id }
    session:request("dataBreakpointInfo", wanted, function(refusal, found)
      if refusal or type(found.dataId) ~= "string" then
        return report_refusal(refusal or { message = found.description })
      end
      session:request("setDataBreakpoints", { breakpoints = { { dataId = found.dataId } } }, report_refusal)
    end)
  end, { nargs = "?" })
end

---@param options? { command: string?, on_attach: fun(client: table, buffer: integer)? }
function M.setup(options)
  options = options or {}
  local group = vim.api.nvim_create_augroup("nespas", {})
  local config = {
    name = "nespas",
    cmd = { options.command or "nespas", "lsp" },
    on_attach = function(client, buffer)
      attach(client, buffer)
      if options.on_attach then
        options.on_attach(client, buffer)
      end
    end,
  }
  set_up_debugger(config.cmd[1])
  local client_id
  vim.g.filetype_inc = vim.g.filetype_inc or "pascal"
  vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
    group = group, pattern = "*.nsp", command = "setfiletype pascal",
  })
  vim.api.nvim_create_autocmd("FileType", {
    group = group,
    pattern = "pascal",
    callback = function(event)
      if vim.bo[event.buf].buftype ~= "" then
        return
      end
      if not (client_id and vim.lsp.get_client_by_id(client_id)) then
        client_id = (vim.lsp.start or vim.lsp.start_client)(config)
      end
      if client_id then
        vim.lsp.buf_attach_client(event.buf, client_id)
      end
    end,
  })
end

return M
