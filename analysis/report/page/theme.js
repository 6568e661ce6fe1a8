// Light or dark colours, as the system has them or the reader chooses.

function offerThemes() {
  const button = document.getElementById('theme');
  const system = matchMedia('(prefers-color-scheme: dark)');
  const setTheme = isDark => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    button.textContent = isDark ? 'Light' : 'Dark';
    button.setAttribute('aria-label', `Switch to ${isDark ? 'light' : 'dark'} colours`);
    recolourPlots();
  };
  const showChosen = () => setTheme(remembered.dark ?? system.matches);
  button.addEventListener('click', () => {
    remember('dark', document.documentElement.dataset.theme !== 'dark');
    showChosen();
  });
  system.addEventListener('change', showChosen);
  addEventListener('beforeprint', () => setTheme(false));
  addEventListener('afterprint', showChosen);
  button.hidden = false;
  showChosen();
}
