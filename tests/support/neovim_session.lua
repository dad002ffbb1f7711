-- Edits game.pas as a user would, and writes what it saw to seen.json. See neovim_test.py.
local seen = {}

local function await(what, test)
  assert(vim.wait(30000, test, 10), "no " .. what)
end

local function keys(text)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(text, true, false, true), "x", false)
end

local function go_to(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V]] .. word) > 0, word)
end

local function popup_shows(text)
  await(text, function()
    for _, window in ipairs(vim.api.nvim_list_wins()) do
      local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
      if table.concat(lines):find(text, 1, true) then
        vim.api.nvim_win_close(window, true)
        return true
      end
    end
  end)
  return true
end

local function listed(command)
  vim.fn.setqflist({})
  vim.fn.setloclist(0, {})
  local window = vim.api.nvim_get_current_win()
  command()
  await("list", function() return #vim.fn.getqflist() + #vim.fn.getloclist(window) > 0 end)
  vim.cmd("cclose | lclose")
  return vim.list_extend(vim.fn.getqflist(), vim.fn.getloclist(window))
end

local function session()
  local client
  require("nespas").setup({ command = vim.env.NESPAS, on_attach = function(attached) client = attached end })
  vim.cmd("edit game.pas")
  await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local fault = vim.diagnostic.get(0)[1]
  seen.fault = { fault.code, vim.fn.getline(fault.lnum + 1):sub(fault.col + 1, fault.end_col) }
  go_to("Lievs")
  keys("cwLives<Esc>")
  await("cure", function() return #vim.diagnostic.get(0) == 0 end)

  local function swatch()
    return vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_get_namespaces().nespas_swatches, 0, -1, { details = true })[1]
  end
  await("swatch", swatch)
  local mark = swatch()
  local rgb = vim.api.nvim_get_hl_by_name(mark[4].hl_group, true).background
  seen.swatch = { vim.fn.getline(mark[2] + 1):sub(mark[3] + 1, mark[4].end_col), rgb % 256 > rgb / 65536 + 64 }
  go_to("$21")
  vim.cmd("NespasColor")
  keys("jl<CR>")

  go_to("Roll")
  vim.lsp.buf.hover()
  seen.hover = popup_shows("Throws a die.")
  go_to("6)")
  vim.lsp.buf.signature_help()
  seen.signature = popup_shows("Roll(Sides: byte)")

  go_to("nes.run")
  local complete = vim.fn.complete
  vim.fn.complete = function(column, items)
    complete(column, items)
    seen.completed = vim.fn.getline(".")
    vim.api.nvim_input("<Esc>")
  end
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes("ones.wait_f<C-x><C-o>", true, false, true), "x!", false)
  keys("dd")

  go_to("Roll")
  seen.references = #listed(vim.lsp.buf.references)
  seen.outline = vim.tbl_map(function(item) return item.text end, listed(vim.lsp.buf.document_symbol))
  go_to("Roll")
  vim.lsp.buf.rename("Throw")
  await("rename", function() return vim.fn.getline("."):find("Throw") ~= nil end)
  -- Neovim sends each buffer's changes a moment later. Only with both does the server know the new name.
  await("new name", function()
    local hover = client.request_sync("textDocument/hover", vim.lsp.util.make_position_params(), 60000, 0).result
    return hover and hover.contents.value:find("Throw(", 1, true)
  end)
  vim.lsp.buf.definition()
  await("jump", function() return vim.fn.expand("%:t") ~= "game.pas" end)
  seen.definition = { vim.fn.expand("%:t"), vim.fn.line(".") }
  vim.cmd("wall")

  client.config.on_exit = function(status) seen.status = status end
  vim.lsp.stop_client(client.id)
  await("exit", function() return seen.status ~= nil end)
  vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
end

local has_passed, fault = xpcall(session, debug.traceback)
io.stderr:write(has_passed and "" or fault)
vim.cmd(has_passed and "qall!" or "cquit")
